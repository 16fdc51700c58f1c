// Control points, in memory and in vector registers.
#pragma once

#include <array>
#include <bit>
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
  std::uint64_t bits = 0;
  for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof mask / 8>>(mask))
    bits |= word;
  return bits != 0;
}

}  // namespace glung::nurbs
