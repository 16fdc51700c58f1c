#include <fmt/core.h>

#include "tools/compare/commands/baseline.hpp"
#include "tools/compare/commands/commands.hpp"
#include "tools/compare/commands/versions.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/compare/progress.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

Job generate(const Family& family, std::uint64_t seed, std::uint64_t number) {
  harness::Random random(seed, number);
  return family.generate(random);
}

void for_each_case(const RunOptions& own, const CompareOptions& options, const auto& visit) {
  const auto cases_of = [&](const Family& family) -> std::uint64_t {
    if (!options.wants(family.name)) return 0;
    return options.only_case ? 1 : own.cases.value_or(family.default_cases);
  };
  std::uint64_t total = 0;
  for (const Family& family : families()) total += cases_of(family);

  Progress progress(total);
  for (const Family& family : families()) {
    for (std::uint64_t i = 0; i < cases_of(family); ++i) {
      progress.step(family.name);
      const std::uint64_t number = options.only_case.value_or(i);
      visit(generate(family, own.seed, number), number);
    }
  }
}

bool has_faulty_trims(const Job& job) {
  const auto* const script = std::get_if<Nurbs::Job>(&job);
  return script != nullptr && Nurbs::has_faulty_trims(*script);
}

}  // namespace

std::optional<Results> run(const RunOptions& own, const CompareOptions& options) {
  cap_memory(options.limits.memory());
  Worker reference(own.reference, options.limits);
  std::optional<Worker> candidate;
  if (!options.candidate.empty()) candidate.emplace(options.candidate, options.limits);
  reference.check_watchable();
  VersionFilter versions;
  versions.heed(reference, "reference");
  if (candidate) versions.heed(*candidate, "candidate");

  const std::string source = fmt::format("built in, seed {}{}", own.seed,
                                         versions.is_strict() ? ", only those of GLU 1.2" : "");
  std::optional<Baseline> baseline;
  if (!own.baseline.empty()) {
    baseline.emplace(own.baseline, own.reference.string(), source, reference.renderer());
  }
  Comparison comparison(options.settings({"run", own.reference.string(), options.candidate.string(),
                                          "--seed", std::to_string(own.seed)}));

  // Faulty trims are an error of the caller's. A reference that crashes on them has no answer to
  // compare with, and its crashes would soon bar all the sound surfaces too.
  std::uint64_t trims_left_out = 0;
  for_each_case(own, options, [&](const Job& job, std::uint64_t number) {
    if (!versions.admits(job)) return;
    if (trims_left_out > 0 && has_faulty_trims(job)) {
      ++trims_left_out;
      return;
    }
    if (options.only_case > 0U) {
      const Job earlier = generate(family_of(job), own.seed, number - 1);
      reference.follow(earlier);
      if (candidate) candidate->follow(earlier);
    }
    // Two libraries that are being timed must not compete for the processor.
    const bool timed = options.timed || baseline;
    if (candidate && !timed) candidate->submit(job, false);
    Outcome expected = reference.perform(job, timed);
    if (!options.only_case && expected.kind == Outcome::Kind::crashed && has_faulty_trims(job)) {
      ++trims_left_out;
      if (candidate && !timed) candidate->collect();
      return;
    }
    if (candidate) {
      comparison.add(job, number, expected,
                     timed ? candidate->perform(job, options.timed) : candidate->collect());
    }
    if (baseline) baseline->add(job, std::move(expected), 1);
  });

  versions.check_some_admitted();
  if (baseline) baseline->finish();
  std::vector<std::string> notes = versions.notes();
  if (trims_left_out > 0) {
    notes.push_back(fmt::format("the reference crashes on faulty trims; left out of nurbs: {}",
                                counted(trims_left_out, "case")));
  }
  if (!candidate) {
    std::ranges::for_each(notes, say);
    return std::nullopt;
  }
  if (options.families.empty()) {
    comparison.add_missing("reference", versions.missing(reference, "reference"));
    comparison.add_missing("candidate", versions.missing(*candidate, "candidate"));
  }
  Results results = options.results(own.reference.string(), source, comparison, *candidate);
  std::ranges::copy(notes, std::back_inserter(results.notes));
  return results;
}

}  // namespace glung::compare
