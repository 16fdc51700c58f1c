// Control points, in memory and in vector registers.
#pragma once

#include <array>
#include <limits>

#include "base/simd.hpp"

namespace glung::nurbs {

using Point = std::array<float, 4>;  // padded with zeros
using PointLanes = simd::Float4;

GLU_NG_INLINE PointLanes lanes(const Point& point) {
  return simd::load<4>(point.data());
}

// The absolute value of each lane.
template <class V>
GLU_NG_INLINE V magnitudes(const V& values) {
  return simd::bits_as<float>(simd::bits_as<int>(values) & std::numeric_limits<int>::max());
}

GLU_NG_INLINE PointLanes mix(const Point& a, const Point& b, float share_of_b) {
  return lanes(a) * (1 - share_of_b) + lanes(b) * share_of_b;
}

}  // namespace glung::nurbs
