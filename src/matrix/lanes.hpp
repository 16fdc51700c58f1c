// A column of a matrix in either precision, as four lanes.
#pragma once

#include "base/double4.hpp"
#include "matrix/matrix.hpp"

namespace glung::matrix {

using simd::Float4;
using NarrowDouble4 = simd::Double4<simd::Registers<16>>;

GLU_NG_INLINE Float4 lanes_of(float x, float y, float z) {
  return Float4{x, y, z, 0};
}

GLU_NG_INLINE NarrowDouble4 lanes_of(double x, double y, double z) {
  return {{simd::Double2{x, y}, simd::Double2{z, 0}}};
}

GLU_NG_INLINE Float4 column(const Matrix4f& m, int index) {
  return simd::load<4>(&m.entries[4 * index]);
}

GLU_NG_INLINE NarrowDouble4 column(const Matrix4d& m, int index) {
  return NarrowDouble4::load(&m.entries[4 * index]);
}

// From x, y, z to y, z, x.
GLU_NG_INLINE Float4 cycled(Float4 v) {
  return __builtin_shufflevector(v, v, 1, 2, 0, 3);
}

GLU_NG_INLINE NarrowDouble4 cycled(const NarrowDouble4& v) {
  return simd::shuffle<1, 2, 0, 3>(v, v);
}

// The first three columns, weighted.
template <class T>
GLU_NG_INLINE auto blend(const Matrix4<T>& m, T x, T y, T z) {
  return column(m, 0) * x + column(m, 1) * y + column(m, 2) * z;
}

// Both columns if the registers hold two, or else the first.
template <class R>
GLU_NG_INLINE auto side_by_side(Float4 first, Float4 second) {
  if constexpr (R::bytes == sizeof first) {
    return first;
  } else {
    return simd::joined(first, second);
  }
}

// Entry k of column c, for multiplying what side_by_side() gives; with two columns, of the next
// too.
template <class R, int k>
GLU_NG_INLINE auto spread(const Matrix4f& m, int c) {
  if constexpr (R::bytes == sizeof(Float4)) {
    return m(k, c);
  } else {
    const auto both = side_by_side<R>(column(m, c), column(m, c + 1));
    return simd::shuffle_fours<k, k, k, k>(both, both);
  }
}

}  // namespace glung::matrix
