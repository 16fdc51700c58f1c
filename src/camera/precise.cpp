#include "camera/precise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "matrix/columns.hpp"

namespace glung::camera {
namespace {

using Factors = std::array<double, 4>;

// The power of two that brings a positive number to between 2 and 4: its exponent's bits, flipped.
double normaliser(double size) {
  constexpr std::uint64_t exponent = std::uint64_t{0x7ff} << 52;
  if (!std::isnormal(size)) return 1;
  return std::bit_cast<double>(~std::bit_cast<std::uint64_t>(size) & exponent);
}

// Scales each row by a power of two, so that its largest entry is near 1. Returns the factors.
GLU_NG_INLINE Factors balance_rows(Matrix4d& m) {
  Factors factors;
#pragma GCC unroll 4
  for (int r = 0; r < 4; ++r) {
    factors[r] = normaliser(
        std::max({std::abs(m(r, 0)), std::abs(m(r, 1)), std::abs(m(r, 2)), std::abs(m(r, 3))}));
    for (int c = 0; c < 4; ++c) m(r, c) *= factors[r];
  }
  return factors;
}

// Rounding usually gives a singular matrix a determinant, so the inverse is put to the test.
template <class R>
GLU_NG_INLINE std::optional<Matrix4d> tested_inverse(const Matrix4d& m) {
  matrix::Columns<R> columns;
  if (!matrix::invert(matrix::columns_of<R>(m.entries), columns)) return std::nullopt;
  const auto result = std::bit_cast<Matrix4d>(columns);
  const auto check =
      std::bit_cast<Matrix4d>(matrix::product(matrix::columns_of<R>(m.entries), result.entries));
  bool close = true;
#pragma GCC unroll 16
  for (int i = 0; i < 16; ++i) close &= std::abs(check.entries[i] - Matrix4d().entries[i]) < 0x1p-6;
  return close ? std::optional(result) : std::nullopt;
}

constexpr auto invert_kernel = []<class R>(R /*registers*/,
                                           const Matrix4d* m) GLU_NG_INLINE_LAMBDA {
  // Balancing is exact, and keeps the determinant in range at any scale.
  Matrix4d balanced = *m;
  const Factors rows = balance_rows(balanced);
  balanced = balanced.transposed();
  const Factors columns = balance_rows(balanced);

  auto result = tested_inverse<R>(balanced.transposed());
  if (!result) return result;
#pragma GCC unroll 16
  for (int i = 0; i < 16; ++i) {
    result->entries[i] = result->entries[i] * columns[i % 4] * rows[i / 4];
  }
  return result;
};

}  // namespace

SinCos sin_cos_degrees(double degrees) {
  // Both reductions are exact. The first is slow, and only keeps the second's count in range.
  if (std::abs(degrees) > 1e9) degrees = std::fmod(degrees, 360);
  const long quarters = std::lrint(degrees * (1.0 / 90));
  const SinCos rest = sin_cos((degrees - 90 * static_cast<double>(quarters)) * (pi / 180));
  switch (quarters & 3) {
    case 0: return rest;
    case 1: return {rest.cos, -rest.sin};
    case 2: return {-rest.sin, -rest.cos};
    default: return {-rest.cos, rest.sin};
  }
}

bool is_finite(const Matrix4d& m) {
  return std::ranges::all_of(m.entries, [](double entry) { return std::isfinite(entry); });
}

std::optional<Matrix4d> inverse(const Matrix4d& m) {
  const auto result = simd::dispatch(invert_kernel, &m);
  return result && is_finite(*result) ? result : std::nullopt;
}

}  // namespace glung::camera
