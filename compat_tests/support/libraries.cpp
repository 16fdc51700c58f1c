#include "support/libraries.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

namespace glung::test {

const harness::Library& ours() {
  static const harness::Library library(OUR_LIBRARY);
  return library;
}

const harness::Library& mesa() {
  static const harness::Library library(MESA_LIBRARY);
  return library;
}

int scaled(int cases) {
  const char* scale = std::getenv("GLU_NG_TEST_SCALE");
  if (scale == nullptr) return cases;
  return std::max(1, static_cast<int>(std::ceil(cases * std::stod(scale))));
}

}  // namespace glung::test
