// Judges case after case, and keeps the counts and the first few findings.
#pragma once

#include <map>
#include <tuple>

#include "tools/compare/report/results.hpp"
#include "tools/compare/worker/worker.hpp"

namespace glung::compare {

class Comparison {
 public:
  struct Settings {
    Tolerance tolerance;
    bool timed = false;
    bool figures = false;
    std::uint64_t shown = 0;  // findings of each kind and call
    std::string command;      // repeats a case, given its --family and --case
    bool by_specification = false;
  };

  explicit Comparison(Settings settings);

  void add(const Job& job, std::uint64_t number, const Outcome& reference, const Outcome& candidate,
           std::uint64_t occurrences = 1);
  // Entry points that a side lacks, though no case came to need them.
  void add_missing(std::string_view side, const std::vector<std::string>& entry_points);

  // The families that had cases.
  std::vector<FamilyResults> finish();

 private:
  Finding describe(const Job& job, std::uint64_t number, Finding::Kind kind) const;
  Finding* show(const Job& job, std::uint64_t number, Finding::Kind kind,
                const std::string& choice = "");
  void illustrate(Finding& finding, const Job& job, const harness::Verdict& verdict,
                  const harness::Trace& reference, const harness::Trace& candidate) const;
  void add_failure(const Job& job, std::uint64_t number, const Outcome& reference,
                   const Outcome& candidate);

  Settings settings_;
  std::vector<FamilyResults> families_;  // by Job's index, and last the exports
  std::map<std::tuple<std::string, Finding::Kind, std::string>, std::uint64_t> times_shown_;
};

}  // namespace glung::compare
