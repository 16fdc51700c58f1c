#pragma once

#include <string>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// gluErrorString, gluGetString and gluCheckExtension.
struct Strings {
  static constexpr const char* name = "strings";

  enum class Call { error_string, get_string, check_extension };
  struct Job {
    Call call = Call::error_string;
    unsigned code = 0;
    std::string extension, extensions;
  };

  static Job generate(harness::Random& random);
  static harness::Trace perform(const Job& job, const harness::Library& glu);
  static harness::Verdict judge(const Job& /*job*/, const harness::Trace& reference,
                                const harness::Trace& candidate) {
    return harness::compare(reference, candidate);
  }
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);
};

}  // namespace glung::cases
