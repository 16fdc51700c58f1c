#include "tools/compare/comparison.hpp"

#include <fmt/core.h>

#include "tools/compare/explain/calls.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

using harness::Trace;
using harness::Verdict;
using Kind = Finding::Kind;

// Events and strings can be of any length.
std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 1000;
  return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::optional<Kind> failure_kind(const Outcome& outcome) {
  switch (outcome.kind) {
    case Outcome::Kind::crashed: return Kind::crashed;
    case Outcome::Kind::hung: return Kind::hung;
    case Outcome::Kind::missing: return Kind::missing;
    default: return std::nullopt;
  }
}

}  // namespace

Comparison::Comparison(Settings settings) : settings_(std::move(settings)) {
  for (const Family& family : families()) families_.emplace_back().name = family.name;
  families_.emplace_back().name = "exports";
  for (FamilyResults& family : families_) family.accepts_choices = settings_.by_specification;
}

void Comparison::add(const Job& job, std::uint64_t number, const Outcome& reference,
                     const Outcome& candidate, std::uint64_t occurrences) {
  if (reference.kind != Outcome::Kind::returned || candidate.kind != Outcome::Kind::returned) {
    return add_failure(job, number, reference, candidate);
  }
  FamilyResults& family = families_[job.index()];
  if (settings_.timed) {
    const double scale = 1e-9 * static_cast<double>(occurrences);
    family.reference_seconds += scale * static_cast<double>(reference.reply.nanoseconds);
    family.candidate_seconds += scale * static_cast<double>(candidate.reply.nanoseconds);
  }

  const Trace &a = reference.reply.trace, &b = candidate.reply.trace;
  const harness::Leniency leniency([&](const harness::Event& x, const harness::Event& y) {
    return !find_gap(job, x, y, settings_.tolerance);
  });
  const Verdict verdict = family_of(job).judge(job, a, b);
  const auto add_to = [&](Group& group, Kind kind, const std::string& choice) {
    if (group.cases++ > 0) return;
    group.example = describe(job, number, kind);
    group.example.choice = choice;
    illustrate(group.example, job, verdict, a, b);
  };
  if (verdict.is_same()) {
    ++family.same;
    return;
  }
  if (verdict.kind == Verdict::Kind::corrected) {
    ++family.corrected;
    return add_to(family.corrections[verdict.detail], Kind::corrected, "");
  }
  const Verdict ruling = family_of(job).judge_by_specification(job, a, b);
  const bool is_allowed = ruling.kind == Verdict::Kind::allowed;
  ++(is_allowed ? family.allowed : family.disallowed);
  if (is_allowed) add_to(family.choices[ruling.detail], Kind::differs, ruling.detail);
  if (is_allowed && settings_.by_specification) return;
  if (Finding* finding = show(job, number, Kind::differs, is_allowed ? ruling.detail : "")) {
    if (!is_allowed) finding->objection = excerpt(ruling.detail);
    illustrate(*finding, job, verdict, a, b);
  }
}

void Comparison::add_failure(const Job& job, std::uint64_t number, const Outcome& reference,
                             const Outcome& candidate) {
  FamilyResults& family = families_[job.index()];
  std::optional<Kind> kind;
  std::string detail;
  for (const Outcome* outcome : {&reference, &candidate}) {
    if (!failure_kind(*outcome)) continue;
    detail += fmt::format("{}the {} {}", kind ? "; " : "",
                          outcome == &reference ? "reference" : "candidate", outcome->failure);
    kind = failure_kind(*outcome);
  }
  ++(kind ? family.failed : family.skipped);
  if (!kind) return;
  if (Finding* const finding = show(job, number, *kind)) finding->detail = detail;
}

void Comparison::add_missing(std::string_view side, const std::vector<std::string>& entry_points) {
  FamilyResults& exports = families_.back();
  for (const std::string& entry_point : entry_points) {
    Finding& finding = exports.findings.emplace_back();
    finding.kind = Kind::missing;
    finding.number = exports.failed++;
    finding.call = entry_point;
    finding.detail = fmt::format("the {} lacks {}", side, entry_point);
  }
}

std::vector<FamilyResults> Comparison::finish() {
  std::erase_if(families_, [](const FamilyResults& family) { return family.cases() == 0; });
  return std::move(families_);
}

Finding Comparison::describe(const Job& job, std::uint64_t number, Kind kind) const {
  Finding finding;
  finding.kind = kind;
  finding.number = number;
  const Calls calls = calls_of(job);
  finding.call = calls.chief;
  for (const std::string& line : calls.lines) finding.calls.push_back(excerpt(line));
  finding.repeat =
      fmt::format("{} --family {} --case {}", settings_.command, family_of(job).name, number);
  return finding;
}

Finding* Comparison::show(const Job& job, std::uint64_t number, Kind kind,
                          const std::string& choice) {
  Finding finding = describe(job, number, kind);
  finding.choice = choice;
  // Each entry point is reported missing just once.
  if (kind != Kind::missing && ++times_shown_[{finding.call, kind, choice}] > settings_.shown) {
    return nullptr;
  }
  return &families_[job.index()].findings.emplace_back(std::move(finding));
}

void Comparison::illustrate(Finding& finding, const Job& job, const Verdict& verdict,
                            const Trace& reference, const Trace& candidate) const {
  const auto& mismatch = verdict.mismatch;
  if (!mismatch) finding.detail = excerpt(verdict.detail);
  const auto theirs = state_left_by(reference), ours = state_left_by(candidate);
  const auto name = &harness::Event::name;
  std::size_t event = 0;
  if (theirs != ours) {
    finding.detail = ours ? "the candidate " + *ours : "the reference " + *theirs;
  } else if (mismatch) {
    finding.gap = find_gap(job, mismatch->reference, mismatch->candidate, settings_.tolerance);
    // A judge may have compared a part of the trace, and counted from there.
    event = mismatch->index;
    while (event < candidate.size() && !identical(candidate[event], mismatch->candidate)) ++event;
  } else if (std::ranges::equal(reference, candidate, {}, name, name)) {
    // Only traces that run side by side have a first differing value.
    const auto [a, b] = std::ranges::mismatch(reference, candidate, harness::Leniency::accepts);
    if (a != reference.end()) finding.gap = find_gap(job, *a, *b, settings_.tolerance);
    event = a - reference.begin();
  }
  if (auto& gap = finding.gap) {
    gap->event = event;
    for (auto* text : {&gap->place, &gap->reference, &gap->candidate}) *text = excerpt(*text);
  }
  if (!settings_.figures) return;
  const auto draw = std::holds_alternative<Images::Job>(job) ? draw_images : draw_meshes;
  finding.figure = draw(job, reference, candidate);
}

}  // namespace glung::compare
