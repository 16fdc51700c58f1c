#include "tools/compare/report/wording.hpp"

#include <fmt/core.h>

#include "tools/compare/entry_points.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {

Rows setting_rows(const Results& results) {
  Rows rows = {
      {"reference", results.reference},
      {"candidate", results.candidate},
      {"cases", results.source},
      {"driver", results.driver},
      {"called", fmt::format("{} of {} entry points", results.entry_points_called, +entry::count)},
  };
  if (results.by_specification()) rows.push_back({"judged", "by the specification alone"});
  if (results.ulps > 0) rows.push_back({"tolerance", counted(results.ulps, "ulp")});
  for (const std::string& note : results.notes) rows.push_back({"note", note});
  return rows;
}

Rows count_rows(const Results& results) {
  Rows rows = {
      {"family", "cases", "same", "corrected", "allowed", "disallowed", "failed", "skipped"}};
  if (results.timed) rows[0].insert(rows[0].end(), {"reference", "candidate", "speed"});
  for (const FamilyResults& family : results.families) {
    auto& row = rows.emplace_back(1, family.name);
    for (const auto count : {family.cases(), family.same, family.corrected, family.allowed,
                             family.disallowed, family.failed, family.skipped}) {
      row.push_back(std::to_string(count));
    }
    if (const auto speed = family.speed()) {
      row.push_back(fmt::format("{:.3f} ms", 1000 * family.reference_seconds));
      row.push_back(fmt::format("{:.3f} ms", 1000 * family.candidate_seconds));
      row.push_back(fmt::format("{:.2f}x", *speed));
    }
  }
  return rows;
}

Rows finding_rows(const Finding& finding) {
  Rows rows;
  for (const std::string& call : finding.calls) rows.push_back({rows.empty() ? "calls" : "", call});
  if (!finding.detail.empty()) rows.push_back({"finding", finding.detail});
  if (const auto& gap = finding.gap) {
    rows.push_back({"first at", fmt::format("event {}: {}", gap->event, gap->place)});
    rows.push_back({"reference", gap->reference});
    rows.push_back({"candidate", gap->candidate});
    if (gap->ulps) rows.push_back({"distance", counted(*gap->ulps, "ulp")});
  }
  if (!finding.choice.empty()) rows.push_back({"allowed", finding.choice});
  if (!finding.objection.empty()) rows.push_back({"disallowed", finding.objection});
  if (!finding.repeat.empty()) rows.push_back({"repeat", finding.repeat});
  return rows;
}

const char* name_of(Finding::Kind kind) {
  return std::array{"differs", "crashed", "hung", "missing", "corrected"}[static_cast<int>(kind)];
}

std::string title_of(const FamilyResults& family, const Finding& finding) {
  return fmt::format("{}, case {}, {}: {}{}", family.name, finding.number, finding.call,
                     name_of(finding.kind), finding.choice.empty() ? "" : ", as vendors may");
}

std::string conclusion(const Results& results) {
  const std::string cases = counted(results.total(&FamilyResults::cases), "case");
  const std::uint64_t corrected = results.total(&FamilyResults::corrected);
  const std::uint64_t allowed = results.total(&FamilyResults::allowed);
  std::string text =
      results.faults() > 0
          ? fmt::format("The libraries differ in {} of {}.", results.faults(), cases)
          : fmt::format("The libraries agree on {}{}.", cases,
                        corrected > 0 ? fmt::format(", with {} corrected", corrected) : "");
  if (allowed == 0) return text;
  return text + (results.by_specification()
                     ? fmt::format(" Vendors' choices were accepted in {}.", allowed)
                     : fmt::format(" The specification allows {} of those; --spec accepts them.",
                                   allowed));
}

std::string findings_left_out(const FamilyResults& family) {
  const std::uint64_t more = family.faults() - family.findings.size();
  if (more == 0) return "";
  return fmt::format("{}: {} not shown; a larger --show lists more.", family.name,
                     counted(more, "finding"));
}

std::string aligned(const Rows& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  // Two columns are a label and its text; more are a name and its numbers.
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("{}{:{}}", indent, row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) {
      text += fmt::format("  {:>{}}", row[i], row.size() > 2 ? widths[i] : 0);
    }
    text += '\n';
  }
  return text;
}

}  // namespace glung::compare
