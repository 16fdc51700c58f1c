// Matrices in full double precision, which owe nothing to Mesa's rounding.
#pragma once

#include <optional>

#include "base/trig.hpp"
#include "base/vec.hpp"
#include "matrix/matrix.hpp"

namespace glung::matrix {

// Exact at every right angle.
SinCos sin_cos_degrees(double degrees);

// The unit vector along one of any size, or zero for zero.
Vec3d direction_of(Vec3d v);

void rotate(Matrix4d& m, double degrees, Vec3d axis);

// A viewer's axes in world space. The viewer looks along -back.
struct Basis {
  Vec3d right, up, back;

  // False if the line of sight and the up vector left an axis undetermined.
  bool is_complete() const { return dot(up, up) > 0.5; }
};

Basis view_basis(Vec3d forward, Vec3d up);
Matrix4d view_matrix(const Basis& basis, Vec3d eye);

bool is_finite(const Matrix4d& m);

// Nothing if the matrix is singular to double precision, or if it or the result is not finite.
std::optional<Matrix4d> inverse(const Matrix4d& m);

}  // namespace glung::matrix
