#include <fmt/core.h>

#include "tools/compare/report/reports.hpp"
#include "tools/compare/report/wording.hpp"

namespace glung::compare {
namespace {

std::string findings_text(const Results& results, bool of_choices) {
  std::string text;
  for (const FamilyResults& family : results.families) {
    for (const Finding& finding : family.findings) {
      if (finding.choice.empty() == of_choices) continue;
      text += '\n' + title_of(family, finding) + '\n' + aligned(finding_rows(finding), "  ");
    }
  }
  return text;
}

std::string groups_text(const Results& results, const char* heading,
                        Groups FamilyResults::*groups) {
  Rows rows;
  for (const FamilyResults& family : results.families) {
    for (const auto& [name, group] : family.*groups) {
      rows.push_back({family.name, fmt::format("{:5}  {}", group.cases, name)});
    }
  }
  return rows.empty() ? "" : fmt::format("\n{}\n{}", heading, aligned(rows, "  "));
}

}  // namespace

std::string text_report(const Results& results) {
  std::string text = aligned(setting_rows(results)) + findings_text(results, false) +
                     groups_text(results, choices_heading, &FamilyResults::choices) +
                     findings_text(results, true);
  for (const FamilyResults& family : results.families) {
    if (const auto more = findings_left_out(family); !more.empty()) text += '\n' + more + '\n';
  }
  return text + groups_text(results, corrections_heading, &FamilyResults::corrections) + '\n' +
         aligned(count_rows(results)) + '\n' + conclusion(results) + '\n';
}

}  // namespace glung::compare
