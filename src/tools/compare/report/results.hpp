// What a comparison found. All the text in it is printable.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/compare/explain/figure.hpp"
#include "tools/compare/explain/gap.hpp"

namespace glung::compare {

// One case, shown in full.
struct Finding {
  enum class Kind { differs, crashed, hung, missing, corrected };

  Kind kind = Kind::differs;
  std::uint64_t number = 0;
  std::string call;  // the name of the case's chief entry point
  std::vector<std::string> calls;
  std::string detail;
  // Of a difference: the vendor's choice that it is, or else why the specification bars it.
  std::string choice, objection;
  std::optional<Gap> gap;
  std::string repeat;
  std::optional<Figure> figure;
};

// The cases of one correction, or of one vendor's choice.
struct Group {
  std::uint64_t cases = 0;
  Finding example;
};
using Groups = std::map<std::string, Group>;

struct FamilyResults {
  std::string name;
  std::uint64_t same = 0, corrected = 0, allowed = 0, disallowed = 0, failed = 0, skipped = 0;
  bool accepts_choices = false;
  Groups corrections, choices;
  std::vector<Finding> findings;  // the first few of each kind and call
  double reference_seconds = 0, candidate_seconds = 0;

  std::uint64_t faults() const { return (accepts_choices ? 0 : allowed) + disallowed + failed; }
  std::uint64_t cases() const { return same + corrected + allowed + disallowed + failed + skipped; }
  std::optional<double> speed() const {
    return candidate_seconds > 0 ? std::optional(reference_seconds / candidate_seconds)
                                 : std::nullopt;
  }
};

struct Results {
  std::string reference, candidate, source;
  std::uint64_t ulps = 0;
  bool timed = false;
  int entry_points_called = 0;
  std::vector<std::string> notes;
  std::vector<FamilyResults> families;
  std::string driver;

  template <class Count>
  std::uint64_t total(Count count) const {
    std::uint64_t sum = 0;
    for (const FamilyResults& family : families) sum += std::invoke(count, family);
    return sum;
  }
  std::uint64_t faults() const { return total(&FamilyResults::faults); }
  bool by_specification() const { return total(&FamilyResults::accepts_choices) > 0; }
};

}  // namespace glung::compare
