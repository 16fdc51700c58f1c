// Matrices of doubles, a column to a vector. The order of every sum and product is Mesa's.
#pragma once

#include <array>
#include <span>

#include "base/simd.hpp"

namespace glung::matrix {

using Double4 = simd::Vector<double, 4>;
using Columns = std::array<Double4, 4>;
using MatrixView = std::span<const double, 16>;

GLU_NG_INLINE Columns columns_of(MatrixView m) {
  return {simd::load<4>(&m[0]), simd::load<4>(&m[4]), simd::load<4>(&m[8]), simd::load<4>(&m[12])};
}

template <int... lanes>
GLU_NG_INLINE Double4 permuted(const Double4& v) {
  return __builtin_shufflevector(v, v, lanes...);
}

GLU_NG_INLINE Double4 transformed(const Columns& m, const Double4& v) {
  return m[0] * v[0] + m[1] * v[1] + m[2] * v[2] + m[3] * v[3];
}

GLU_NG_INLINE Columns product(const Columns& a, MatrixView b) {
  Columns result;
  for (int c = 0; c < 4; ++c) {
    result[c] = a[0] * b[4 * c] + a[1] * b[4 * c + 1] + a[2] * b[4 * c + 2] + a[3] * b[4 * c + 3];
  }
  return result;
}

GLU_NG_INLINE Columns transposed(const Columns& m) {
  const Double4 even01 = __builtin_shufflevector(m[0], m[1], 0, 4, 2, 6);
  const Double4 odd01 = __builtin_shufflevector(m[0], m[1], 1, 5, 3, 7);
  const Double4 even23 = __builtin_shufflevector(m[2], m[3], 0, 4, 2, 6);
  const Double4 odd23 = __builtin_shufflevector(m[2], m[3], 1, 5, 3, 7);
  return {__builtin_shufflevector(even01, even23, 0, 1, 4, 5),
          __builtin_shufflevector(odd01, odd23, 0, 1, 4, 5),
          __builtin_shufflevector(even01, even23, 2, 3, 6, 7),
          __builtin_shufflevector(odd01, odd23, 2, 3, 6, 7)};
}

// Lane c of the three vectors holds what is left of a row without its column c.
GLU_NG_INLINE std::array<Double4, 3> without_each_column(const Double4& row) {
  return {permuted<1, 0, 0, 0>(row), permuted<2, 2, 1, 1>(row), permuted<3, 3, 3, 2>(row)};
}

// The four cofactors of one row, from the other three. Sharing 2x2 minors would give other bits,
// and signing the sum in place of each term would give other zeros.
GLU_NG_INLINE Double4 cofactors(const Double4& sign, const Double4& row0, const Double4& row1,
                                const Double4& row2) {
  const auto top = without_each_column(row0);
  const auto mid = without_each_column(row1);
  const auto low = without_each_column(row2);
  const std::array<Double4, 3> lead = {sign * top[0], sign * top[1], sign * top[2]};
  return lead[0] * mid[1] * low[2] - lead[0] * low[1] * mid[2] - lead[1] * mid[0] * low[2] +
         lead[1] * low[0] * mid[2] + lead[2] * mid[0] * low[1] - lead[2] * low[0] * mid[1];
}

// False, with `inverse` untouched, if the matrix is singular.
GLU_NG_INLINE bool invert(const Columns& m, Columns& inverse) {
  const Columns rows = transposed(m);
  const Double4 even = {1, -1, 1, -1};
  const Columns adjugate = {
      cofactors(even, rows[1], rows[2], rows[3]), cofactors(-even, rows[0], rows[2], rows[3]),
      cofactors(even, rows[0], rows[1], rows[3]), cofactors(-even, rows[0], rows[1], rows[2])};
  const double determinant = rows[0][0] * adjugate[0][0] + rows[1][0] * adjugate[1][0] +
                             rows[2][0] * adjugate[2][0] + rows[3][0] * adjugate[3][0];
  if (determinant == 0) return false;
  const double scale = 1 / determinant;
  inverse = {adjugate[0] * scale, adjugate[1] * scale, adjugate[2] * scale, adjugate[3] * scale};
  return true;
}

}  // namespace glung::matrix
