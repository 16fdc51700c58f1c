#pragma once

#include "tools/harness/library.hpp"

namespace glung::test {

// The shared library of this build, and the system's.
const harness::Library& ours();
const harness::Library& mesa();

// Defined in nurbs/fragile_mesa.cpp.
extern const bool mesa_survives_faulty_trims;

template <class Family>
bool mesa_survives(const typename Family::Job& job) {
  if constexpr (requires { Family::has_faulty_trims(job); }) {
    return mesa_survives_faulty_trims || !Family::has_faulty_trims(job);
  }
  return true;
}

// A number of cases, times GLU_NG_TEST_SCALE from the environment; at least one.
int scaled(int cases);

}  // namespace glung::test
