#pragma once

#include <array>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// gluLookAt, gluPerspective, gluOrtho2D and gluPickMatrix: their GL calls and the matrix left.
struct Cameras {
  static constexpr const char* name = "cameras";

  enum class Call { look_at, perspective, ortho_2d, pick_matrix };
  struct Job {
    Call call = Call::look_at;
    std::array<double, 9> arguments{};  // all but gluLookAt take the first four
    std::array<int, 4> viewport{};
    std::array<float, 16> matrix_before{};
  };

  static Job generate(harness::Random& random);
  static harness::Trace perform(const Job& job, const harness::Library& glu);
  static harness::Verdict judge(const Job& job, const harness::Trace& reference,
                                const harness::Trace& candidate);
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);
};

}  // namespace glung::cases
