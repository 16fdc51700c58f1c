// Control points, in memory and in vector registers.
#pragma once

#include <array>
#include <cstdint>

#include "base/double4.hpp"

namespace glung::nurbs {

using Point = std::array<float, 4>;  // padded with zeros
using PointLanes = simd::Vector<float, 4>;

GLU_NG_INLINE PointLanes lanes(const Point& point) {
  return simd::load<4>(point.data());
}

GLU_NG_INLINE PointLanes mix(const Point& a, const Point& b, float share_of_b) {
  return lanes(a) * (1 - share_of_b) + lanes(b) * share_of_b;
}

// Whether a comparison of float vectors holds in any lane.
template <class Mask>
GLU_NG_INLINE bool any(const Mask& mask) {
  return simd::any_lane(reinterpret_cast<simd::Vector<std::int64_t, sizeof mask / 8>>(mask));
}

}  // namespace glung::nurbs
