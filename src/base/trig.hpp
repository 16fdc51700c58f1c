#pragma once

#include <cmath>
#include <numbers>

#ifdef __MINGW32__
#include "base/x87_trig.hpp"
#endif

namespace glung {

inline constexpr double pi = std::numbers::pi;

struct SinCos {
  double sin, cos;
};

// The C library's sincos, which Mesa uses: sin and cos apart may differ from it in the last bit.
inline SinCos sin_cos(double radians) {
  SinCos result;
#ifdef __MINGW32__
  x87::sincos(radians, &result.sin, &result.cos);
#else
  ::sincos(radians, &result.sin, &result.cos);
#endif
  return result;
}

}  // namespace glung
