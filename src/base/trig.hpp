#pragma once

#include <cmath>
#include <numbers>

namespace glung {

inline constexpr double pi = std::numbers::pi;

struct SinCos {
  double sin, cos;
};

// The C library's sincos, which Mesa uses: sin and cos apart may differ from it in the last bit.
inline SinCos sin_cos(double radians) {
  SinCos result;
  ::sincos(radians, &result.sin, &result.cos);
  return result;
}

}  // namespace glung
