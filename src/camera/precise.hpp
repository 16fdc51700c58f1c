// Matrices in full double precision, which owe nothing to Mesa's rounding. As in view.hpp,
// the short ones are inline.
#pragma once

#include <bit>
#include <optional>

#include "matrix/columns.hpp"
#include "matrix/transform.hpp"

namespace glung::camera {

// Exact at every right angle.
SinCos sin_cos_degrees(double degrees);

// The same direction, at a length whose square a double holds.
GLU_NG_INLINE Vec3d squarable(Vec3d v) {
  if (std::isnormal(dot(v, v))) return v;
  const double largest = magnitude(v);
  return largest == 0 ? v : v / largest;
}

// The unit vector along one of any size, or zero for zero.
GLU_NG_INLINE Vec3d direction_of(Vec3d v) {
  return unit(squarable(v));
}

GLU_NG_INLINE void rotate(Matrix4d& m, double degrees, Vec3d axis) {
  const SinCos angle = sin_cos_degrees(degrees);
  matrix::rotate(m, angle.sin, angle.cos, squarable(axis), 0.0);
}

// A viewer's axes in world space. The viewer looks along -back.
struct Basis {
  Vec3d right, up, back;

  // False if the line of sight and the up vector left an axis undetermined.
  bool is_complete() const { return dot(up, up) > 0.5; }
};

GLU_NG_INLINE Basis view_basis(Vec3d forward, Vec3d up) {
  const Vec3d back = -direction_of(forward);
  const Vec3d across = cross(direction_of(up), back);
  // What is left of the product of parallel vectors is rounding. A short one has much of it too,
  // and needs squaring up.
  if (dot(across, across) < 1e-30) return {{}, {}, back};
  const Vec3d right = unit(across - back * dot(across, back));
  return {right, cross(back, right), back};
}

GLU_NG_INLINE Matrix4d view_matrix(const Basis& basis, Vec3d eye) {
  const auto& [right, up, back] = basis;
  return {{right.x, up.x, back.x, 0,  //
           right.y, up.y, back.y, 0,  //
           right.z, up.z, back.z, 0,  //
           -dot(right, eye), -dot(up, eye), -dot(back, eye), 1}};
}

GLU_NG_INLINE Matrix4d product(const Matrix4d& a, const Matrix4d& b) {
  return std::bit_cast<Matrix4d>(
      matrix::product(matrix::columns_of<simd::Registers<16>>(a.entries), b.entries));
}

bool is_finite(const Matrix4d& m);

// Nothing if the matrix is singular to double precision, or if it or the result is not finite.
std::optional<Matrix4d> inverse(const Matrix4d& m);

}  // namespace glung::camera
