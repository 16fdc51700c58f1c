#pragma once

#include "tools/harness/library.hpp"

namespace glung::test {

// The shared library of this build, and the system's.
const harness::Library& ours();
const harness::Library& mesa();

// A number of cases, times GLU_NG_TEST_SCALE from the environment; at least one.
int scaled(int cases);

}  // namespace glung::test
