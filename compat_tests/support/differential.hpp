#pragma once

#include <map>
#include <string>

#include "support/catch.hpp"
#include "support/libraries.hpp"
#include "tools/harness/context.hpp"
#include "tools/harness/verdict.hpp"

namespace glung::test {

struct Tally {
  int same = 0, different = 0;
  std::map<std::string, int> corrected;
  std::string first_difference;
};

// Runs a family's seeded cases on two libraries, in the current context.
template <harness::Family F>
Tally run_family(const harness::Library& reference, const harness::Library& candidate, int cases) {
  using Kind = harness::Verdict::Kind;
  Tally tally;
  for (int index = 0; index < cases; ++index) {
    harness::Random random(1, index);
    const auto job = F::generate(random);
    if (!mesa_survives<F>(job)) continue;
    const auto verdict = F::judge(job, F::perform(job, reference), F::perform(job, candidate));
    if (verdict.kind == Kind::same) ++tally.same;
    if (verdict.kind == Kind::corrected) ++tally.corrected[verdict.detail];
    if (verdict.kind == Kind::differs && tally.different++ == 0) {
      tally.first_difference = "case " + std::to_string(index) + ": " + verdict.detail;
    }
  }
  return tally;
}

// Checks that ours differs from Mesa's only by its corrections.
template <harness::Family F>
Tally check_against_mesa(int cases) {
  const harness::Context context;
  REQUIRE(harness::reaches_context(mesa()));
  REQUIRE(harness::reaches_context(ours()));
  Tally tally = run_family<F>(mesa(), ours(), scaled(cases));
  INFO(F::name << ", " << tally.first_difference);
  CHECK(tally.different == 0);
  return tally;
}

}  // namespace glung::test
