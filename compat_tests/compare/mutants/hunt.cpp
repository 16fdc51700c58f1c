// Proves the judges on the default run's cases, against Mesa. Each mutant has to be caught. It has
// to be caught again under each correction in which it shows. And the specification has to bar each
// fault, and to allow each vendor's choice.
//
// Usage: hunt_mutants MESA MUTANTS [PERCENT]. Only that share of each family's cases, from the
// first, is searched for corrections and for choices that are barred.
#include <dlfcn.h>
#include <fmt/core.h>

#include <deque>
#include <map>

#include "mutant.hpp"
#include "support/libraries.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/harness/context.hpp"

namespace {

using namespace glung;
using harness::Trace;
using harness::Verdict;
using mutants::Mutant;

class Hunt {
 public:
  Hunt(const compare::Family& family, const harness::Library& mesa,
       const harness::Library& mutable_glu, decltype(&choose_mutant) choose, int cases)
      : family_(family), mesa_(mesa), glu_(mutable_glu), choose_(choose) {
    for (int number = 0; number < cases; ++number) {
      const Verdict& verdict = at(number).verdict;
      if (verdict.kind == Verdict::Kind::corrected) corrected_[verdict.detail].push_back(number);
    }
    prefix_ = cases;
  }

  // Returns what went wrong, a line for each proof.
  std::string pursue(const Mutant& mutant) {
    std::string failures;
    const bool is_choice = mutant.kind == Mutant::Kind::choice;
    bool is_caught = false, is_barred = false;
    const auto goes_on = [&](int number) {
      if (is_choice) return !is_caught || number < prefix_;
      return !is_caught || (mutant.kind == Mutant::Kind::fault && !is_barred);
    };
    for (int number = 0; number < family_.default_cases && goes_on(number); ++number) {
      const Case& sample = at(number);
      const std::optional<Trace> trace = shown_by(mutant, sample);
      if (!trace || !differs(sample, *trace)) continue;
      is_caught = true;
      const Verdict ruling = family_.judge_by_specification(sample.job, sample.reference, *trace);
      is_barred |= ruling.kind == Verdict::Kind::differs;
      if (is_choice && ruling.kind == Verdict::Kind::differs) {
        failures += fmt::format("  is barred in case {}: {}\n", number, ruling.detail);
      }
    }
    if (!is_caught) failures += "  is not caught\n";
    if (mutant.kind == Mutant::Kind::fault && !is_barred) failures += "  is not barred\n";
    return is_choice ? failures : failures + pursue_in_corrections(mutant);
  }

  int caught_again = 0;

 private:
  struct Case {
    compare::Job job;
    Trace reference, unchanged;
    Verdict verdict;
  };

  std::string pursue_in_corrections(const Mutant& mutant) {
    std::string failures;
    bool is_caught = false;
    for (const auto& [correction, numbers] : corrected_) {
      std::string escapes;
      for (const int number : numbers) {
        const std::optional<Trace> trace = shown_by(mutant, at(number));
        if (!trace) continue;
        const Verdict verdict = family_.judge(at(number).job, at(number).reference, *trace);
        if (verdict.kind == Verdict::Kind::corrected) escapes += fmt::format(" {}", number);
        if (verdict.kind != Verdict::Kind::differs) continue;
        is_caught = true;
        escapes.clear();
        break;
      }
      if (!escapes.empty()) failures += fmt::format("  passes as '{}' in{}\n", correction, escapes);
    }
    caught_again += is_caught ? 1 : 0;
    return failures;
  }

  const Case& at(int number) {
    choose_(nullptr);
    while (std::ssize(cases_) <= number) {
      harness::Random random(1, cases_.size());
      Case& next = cases_.emplace_back();
      next.job = family_.generate(random);
      auto* const script = std::get_if<cases::Nurbs::Job>(&next.job);
      if (script != nullptr && !test::mesa_survives<cases::Nurbs>(*script)) *script = {};
      next.reference = family_.perform(next.job, mesa_);
      next.unchanged = family_.perform(next.job, glu_);
      next.verdict = family_.judge(next.job, next.reference, next.unchanged);
      if (next.verdict.kind == Verdict::Kind::differs) {
        throw std::runtime_error(fmt::format("{}, case {}, differs with no mutant: {}",
                                             family_.name, cases_.size() - 1, next.verdict.detail));
      }
    }
    return cases_[number];
  }

  // Nothing if the mutant makes no difference to the case.
  std::optional<Trace> shown_by(const Mutant& mutant, const Case& sample) {
    choose_(&mutant);
    Trace trace = family_.perform(sample.job, glu_);
    return harness::compare(sample.unchanged, trace).is_same() ? std::nullopt
                                                               : std::optional(std::move(trace));
  }

  bool differs(const Case& sample, const Trace& trace) const {
    return family_.judge(sample.job, sample.reference, trace).kind == Verdict::Kind::differs;
  }

  const compare::Family& family_;
  const harness::Library &mesa_, &glu_;
  decltype(&choose_mutant) choose_;
  int prefix_ = 0;
  std::deque<Case> cases_;
  std::map<std::string, std::vector<int>> corrected_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::runtime_error("usage: hunt_mutants MESA MUTANTS [PERCENT]");
  const int percent = argc > 3 ? std::stoi(argv[3]) : 100;
  const harness::Library mesa(argv[1]), glu(argv[2]);
  void* const handle = dlopen(argv[2], RTLD_NOW);
  const auto& all = *reinterpret_cast<decltype(&all_mutants)>(dlsym(handle, "all_mutants"))();
  const auto choose = reinterpret_cast<decltype(&choose_mutant)>(dlsym(handle, "choose_mutant"));
  const harness::Context context;

  int failed = 0, caught_again = 0;
  for (const compare::Family& family : compare::families()) {
    Hunt hunt(family, mesa, glu, choose, family.default_cases * percent / 100);
    for (const Mutant& mutant : all) {
      const std::string failures = mutant.family == family.name ? hunt.pursue(mutant) : "";
      if (failures.empty()) continue;
      fmt::print("{}\n{}", mutant.name(), failures);
      ++failed;
    }
    caught_again += hunt.caught_again;
  }
  const auto choices = std::ranges::count(all, Mutant::Kind::choice, &Mutant::kind);
  fmt::print("{} faults and {} choices; {} faults caught again in corrected cases; {} failed\n",
             std::ssize(all) - choices, choices, caught_again, failed);
  return failed == 0 && caught_again >= 100 ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print("{}\n", error.what());
  return 1;
}
