#pragma once

#include <array>
#include <vector>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// gluProject, gluUnProject and gluUnProject4, on several points under one view.
struct Projections {
  static constexpr const char* name = "projections";

  enum class Call { project, unproject, unproject4 };
  struct Job {
    Call call = Call::project;
    std::array<double, 16> modelview{}, projection{};
    std::array<int, 4> viewport{};
    double depth_near = 0, depth_far = 1;
    std::vector<std::array<double, 4>> points;  // the fourth value is gluUnProject4's clip w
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
