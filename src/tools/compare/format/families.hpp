// The families of cases behind one interface.
#pragma once

#include <span>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

struct Family {
  const char* name;
  int default_cases;
  // The event that holds what the GL driver made of the calls in the others.
  std::string_view driver_event;
  Job (*generate)(harness::Random&);
  bool (*is_well_formed)(const Job&);
  harness::Trace (*perform)(const Job&, const harness::Library&);
  harness::Verdict (*judge)(const Job&, const harness::Trace&, const harness::Trace&);
  // For a case in which judge() finds a difference: whether a vendor may make it.
  harness::Verdict (*judge_by_specification)(const Job&, const harness::Trace&,
                                             const harness::Trace&);
};

// In the order of Job's alternatives.
std::span<const Family> families();

inline const Family& family_of(const Job& job) {
  return families()[job.index()];
}

}  // namespace glung::compare
