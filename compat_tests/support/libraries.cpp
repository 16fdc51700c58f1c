#include "support/libraries.hpp"

#include <cmath>
#include <cstdlib>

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
  return scale == nullptr ? cases : static_cast<int>(std::ceil(cases * std::atof(scale)));
}

}  // namespace glung::test
