// Control points, in memory and in vector registers.
#pragma once

#include <array>
#include <cstdint>

#include "base/simd.hpp"

namespace glung::nurbs {

using Point = std::array<float, 4>;  // padded with zeros
using PointLanes = simd::Vector<float, 4>;

GLU_NG_INLINE PointLanes lanes(const Point& point) {
  return simd::load<4>(point.data());
}

GLU_NG_INLINE PointLanes mix(const Point& a, const Point& b, float share_of_b) {
  return lanes(a) * (1 - share_of_b) + lanes(b) * share_of_b;
}

// Whether a comparison of vectors holds in any lane.
template <class Mask>
GLU_NG_INLINE bool any(const Mask& mask) {
  if constexpr (sizeof mask == 32) {
    return any(__builtin_shufflevector(mask, mask, 0, 1, 2, 3) |
               __builtin_shufflevector(mask, mask, 4, 5, 6, 7));
  } else {
    const auto halves = reinterpret_cast<simd::Vector<std::uint64_t, 2>>(mask);
    return (halves[0] | halves[1]) != 0;
  }
}

}  // namespace glung::nurbs
