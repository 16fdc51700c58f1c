// GL's matrix calls. In float, every sum and product is in the order of Mesa's stack; terms with a
// factor of zero are left out, which for finite matrices changes only the sign of a zero.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "base/trig.hpp"
#include "base/vec.hpp"
#include "matrix/lanes.hpp"

namespace glung::matrix {

// Works out as many columns at a time as the registers hold.
template <class R = simd::Registers<16>>
GLU_NG_INLINE Matrix4f product(const Matrix4f& a, const Matrix4f& b) {
  constexpr int step = R::bytes / sizeof(Float4);
  const auto of_a = [&](int c) GLU_NG_INLINE_LAMBDA {
    return side_by_side<R>(column(a, c), column(a, c));
  };
  Matrix4f m;
#pragma GCC unroll 4
  for (int c = 0; c < 4; c += step) {
    simd::store(&m(0, c), of_a(0) * spread<R, 0>(b, c) + of_a(1) * spread<R, 1>(b, c) +
                              of_a(2) * spread<R, 2>(b, c) + of_a(3) * spread<R, 3>(b, c));
  }
  return m;
}

template <class T>
GLU_NG_INLINE void translate(Matrix4<T>& m, Vec3<T> by) {
  simd::store(&m(0, 3), blend(m, by.x, by.y, by.z) + column(m, 3));
}

template <class T>
GLU_NG_INLINE void scale(Matrix4<T>& m, Vec3<T> by) {
  simd::store(&m(0, 0), column(m, 0) * by.x);
  simd::store(&m(0, 1), column(m, 1) * by.y);
  simd::store(&m(0, 2), column(m, 2) * by.z);
}

// Rotates about an axis, given the angle's sine and cosine. A slanted axis no longer than
// `shortest` is ignored.
template <class T>
GLU_NG_INLINE void rotate(Matrix4<T>& m, T sin, T cos, Vec3<T> axis, T shortest) {
  const auto turn_columns = [&](int from, int to, T direction) GLU_NG_INLINE_LAMBDA {
    const T s = direction < 0 ? -sin : sin;
    const auto first = column(m, from);
    const auto second = column(m, to);
    simd::store(&m(0, from), first * cos + second * s);
    simd::store(&m(0, to), second * cos - first * s);
  };
  const int used = (axis.x != 0) | (axis.y != 0) << 1 | (axis.z != 0) << 2;
  if (used == 0b001) return turn_columns(1, 2, axis.x);
  if (used == 0b010) return turn_columns(2, 0, axis.y);
  if (used == 0b100) return turn_columns(0, 1, axis.z);

  const T size = length(axis);
  if (size <= shortest) return;
  const auto u = lanes_of(axis.x, axis.y, axis.z) / size;
  // Lane k has the rotation's entry (k, k), the next round its row, and that one's mirror image.
  const auto diagonal = u * u * (1 - cos) + cos;
  const auto right = u * cycled(u) * (1 - cos) - cycled(cycled(u)) * sin;
  const auto mirrored = u * cycled(u) * (1 - cos) + cycled(cycled(u)) * sin;
  const Matrix4<T> old = m;
  simd::store(&m(0, 0), blend(old, diagonal[0], mirrored[0], right[2]));
  simd::store(&m(0, 1), blend(old, right[0], diagonal[1], mirrored[1]));
  simd::store(&m(0, 2), blend(old, mirrored[2], right[1], diagonal[2]));
}

// glRotate. Mesa takes the sine and cosine in float, so a right angle leaves a trace of both.
GLU_NG_INLINE void rotate(Matrix4f& m, float degrees, Vec3f axis) {
  if (degrees == 0) return;
  float sin, cos;
  ::sincosf(static_cast<float>(degrees * pi / 180), &sin, &cos);
  rotate(m, sin, cos, axis, 1e-4F);
}

// The cofactors of the upper 3x3, by columns, and its determinant. Their quotient is its inverse
// transpose.
template <class T>
GLU_NG_INLINE auto cofactors_3x3(const Matrix4<T>& m) {
  const auto cross = [&](int a, int b) GLU_NG_INLINE_LAMBDA {
    return cycled(column(m, a) * cycled(column(m, b)) - cycled(column(m, a)) * column(m, b));
  };
  const std::array cofactors = {cross(1, 2), cross(2, 0), cross(0, 1)};
  const auto terms = column(m, 0) * cofactors[0];
  return std::pair(cofactors, terms[0] + terms[1] + terms[2]);
}

// The arguments of glFrustum and glOrtho.
template <class T>
struct Planes {
  T left, right, bottom, top, z_near, z_far;

  template <class U>
  Planes<U> as() const {
    return {static_cast<U>(left), static_cast<U>(right),  static_cast<U>(bottom),
            static_cast<U>(top),  static_cast<U>(z_near), static_cast<U>(z_far)};
  }

  bool is_flat() const { return left == right || bottom == top || z_near == z_far; }
};

// The device depths that a projection gives to its near and far planes.
struct DepthRange {
  float at_near = -1, at_far = 1;
};

// Sets the row of a perspective matrix that gives depth. The far plane may be infinite.
template <class T>
GLU_NG_INLINE void set_perspective_depth(Matrix4<T>& m, T z_near, T z_far, DepthRange range) {
  const T span = range.at_far - range.at_near;
  const T depth = z_far - z_near;
  const bool endless = std::isinf(z_far);
  m(2, 2) = endless ? -range.at_far : -(range.at_far * z_far - range.at_near * z_near) / depth;
  m(2, 3) = endless ? -span * z_near : -(span * z_far * z_near) / depth;
}

// Nothing where glFrustum raises an error.
template <class T>
GLU_NG_INLINE std::optional<Matrix4<T>> frustum(const Planes<T>& p, DepthRange range = {}) {
  if (p.z_near <= 0 || p.z_far <= 0 || p.is_flat()) return std::nullopt;
  const T width = p.right - p.left;
  const T height = p.top - p.bottom;
  Matrix4<T> m = {{2 * p.z_near / width, 0, 0, 0,                                   //
                   0, 2 * p.z_near / height, 0, 0,                                  //
                   (p.right + p.left) / width, (p.top + p.bottom) / height, 0, -1,  //
                   0, 0, 0, 0}};
  set_perspective_depth(m, p.z_near, p.z_far, range);
  return m;
}

// Nothing where glOrtho raises an error.
template <class T>
GLU_NG_INLINE std::optional<Matrix4<T>> ortho(const Planes<T>& p, DepthRange range = {}) {
  if (p.is_flat()) return std::nullopt;
  const T width = p.right - p.left;
  const T height = p.top - p.bottom;
  const T depth = p.z_far - p.z_near;
  return Matrix4<T>{{2 / width, 0, 0, 0,                               //
                     0, 2 / height, 0, 0,                              //
                     0, 0, (range.at_near - range.at_far) / depth, 0,  //
                     -(p.right + p.left) / width, -(p.top + p.bottom) / height,
                     -(range.at_far * p.z_near - range.at_near * p.z_far) / depth, 1}};
}

}  // namespace glung::matrix
