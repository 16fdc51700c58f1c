#include "matrix/precise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "matrix/columns.hpp"
#include "matrix/transform.hpp"

namespace glung::matrix {
namespace {

using Factors = std::array<double, 4>;

// The power of two that brings a positive number near to 1.
double normaliser(double size) {
  return std::isnormal(size) ? std::ldexp(1.0, -std::ilogb(size)) : 1;
}

// Scales each row by a power of two, so that its largest entry is near 1. Returns the factors.
Factors balance_rows(Matrix4d& m) {
  Factors factors;
  for (int r = 0; r < 4; ++r) {
    factors[r] = normaliser(
        std::max({std::abs(m(r, 0)), std::abs(m(r, 1)), std::abs(m(r, 2)), std::abs(m(r, 3))}));
    for (int c = 0; c < 4; ++c) m(r, c) *= factors[r];
  }
  return factors;
}

// Rounding usually gives a singular matrix a determinant, so the inverse is put to the test.
std::optional<Matrix4d> tested_inverse(const Matrix4d& m) {
  using R = simd::Registers<16>;
  Columns<R> columns;
  if (!invert(columns_of<R>(m.entries), columns)) return std::nullopt;
  const auto result = std::bit_cast<Matrix4d>(columns);
  const auto close = [](double a, double b) { return std::abs(a - b) < 0x1p-6; };
  if (!std::ranges::equal(product(m, result).entries, Matrix4d().entries, close))
    return std::nullopt;
  return result;
}

}  // namespace

SinCos sin_cos_degrees(double degrees) {
  int quarters = 0;
  const SinCos rest = sin_cos(std::remquo(degrees, 90.0, &quarters) * (pi / 180));
  switch (quarters & 3) {
    case 0: return rest;
    case 1: return {rest.cos, -rest.sin};
    case 2: return {-rest.sin, -rest.cos};
    default: return {-rest.cos, rest.sin};
  }
}

Vec3d direction_of(Vec3d v) {
  if (std::isnormal(dot(v, v))) return unit(v);
  const double largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  return largest == 0 ? v : unit(v / largest);
}

void rotate(Matrix4d& m, double degrees, Vec3d axis) {
  const SinCos angle = sin_cos_degrees(degrees);
  rotate(m, angle.sin, angle.cos, direction_of(axis), 0.0);
}

Basis view_basis(Vec3d forward, Vec3d up) {
  const Vec3d back = -direction_of(forward);
  const Vec3d across = cross(direction_of(up), back);
  // What is left of the product of parallel vectors is rounding. A short one has much of it too,
  // and needs squaring up.
  if (dot(across, across) < 1e-30) return {{}, {}, back};
  const Vec3d right = unit(across - back * dot(across, back));
  return {right, cross(back, right), back};
}

Matrix4d view_matrix(const Basis& basis, Vec3d eye) {
  const auto& [right, up, back] = basis;
  return {{right.x, up.x, back.x, 0,  //
           right.y, up.y, back.y, 0,  //
           right.z, up.z, back.z, 0,  //
           -dot(right, eye), -dot(up, eye), -dot(back, eye), 1}};
}

bool is_finite(const Matrix4d& m) {
  return std::ranges::all_of(m.entries, [](double entry) { return std::isfinite(entry); });
}

std::optional<Matrix4d> inverse(const Matrix4d& m) {
  // Balancing is exact, and keeps the determinant in range at any scale.
  Matrix4d balanced = m;
  const Factors rows = balance_rows(balanced);
  balanced = balanced.transposed();
  const Factors columns = balance_rows(balanced);

  auto result = tested_inverse(balanced.transposed());
  if (!result) return std::nullopt;
  for (int i = 0; i < 16; ++i)
    result->entries[i] = result->entries[i] * columns[i % 4] * rows[i / 4];
  return is_finite(*result) ? result : std::nullopt;
}

}  // namespace glung::matrix
