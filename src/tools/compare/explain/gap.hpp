// Where two events first part, under the user's tolerance.
#pragma once

#include <optional>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

struct Tolerance {
  std::uint64_t ulps = 0;
  // Another GL driver may round the matrix and the picture that it makes of the same calls.
  bool other_driver = false;
};

struct Gap {
  std::size_t event = 0;
  std::string place;  // "glVertex3f, value 2"
  std::string reference, candidate;
  // For floating-point numbers, and for a pixel's components, where one step is one ulp.
  std::optional<std::uint64_t> ulps;
};

std::optional<Gap> find_gap(const Job& job, const harness::Event& reference,
                            const harness::Event& candidate, Tolerance tolerance);

}  // namespace glung::compare
