// What the quick ways of triangulating share. docs/tessellator.md explains them.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "base/simd.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::triangulate {

using tess::Box;
using tess::Index;
using tess::Point;
using tess::WindingRule;

// Three for each triangle, counter-clockwise.
using Corners = Buffer<Index, 96>;

#ifdef __SSE2__
[[gnu::target("avx")]] inline unsigned sign_bits(const simd::Vector<float, 8>& lanes) {
  return __builtin_ia32_movmskps256(lanes);
}
#endif

// Bit k says whether a comparison holds in lane k.
template <class Mask>
GLU_NG_INLINE unsigned lane_bits(const Mask& mask) {
#ifdef __SSE2__
  if constexpr (simd::lanes_of<Mask> == 8) {
    return sign_bits(simd::bits_as<float>(mask));
  } else {
    return __builtin_ia32_movmskps(simd::bits_as<float>(mask));
  }
#else
  const Mask bits = mask & Mask{1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

}  // namespace glung::triangulate
