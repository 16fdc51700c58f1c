// Matrices of doubles, a column to a vector. The order of every sum and product is Mesa's.
// R is the simd::Registers of the kernel that these are inlined into.
#pragma once

#include <array>
#include <span>

#include "base/double4.hpp"

namespace glung::matrix {

using simd::Double4;
using simd::shuffle;
using MatrixView = std::span<const double, 16>;

template <class R>
using Columns = std::array<Double4<R>, 4>;

template <class R>
GLU_NG_INLINE Columns<R> columns_of(MatrixView m) {
  using Column = Double4<R>;
  return {Column::load(&m[0]), Column::load(&m[4]), Column::load(&m[8]), Column::load(&m[12])};
}

template <class R>
GLU_NG_INLINE Double4<R> transformed(const Columns<R>& m, double x, double y, double z, double w) {
  return m[0] * x + m[1] * y + m[2] * z + m[3] * w;
}

template <class R>
GLU_NG_INLINE Columns<R> product(const Columns<R>& a, MatrixView b) {
  return {transformed(a, b[0], b[1], b[2], b[3]), transformed(a, b[4], b[5], b[6], b[7]),
          transformed(a, b[8], b[9], b[10], b[11]), transformed(a, b[12], b[13], b[14], b[15])};
}

template <class R>
GLU_NG_INLINE Columns<R> transposed(const Columns<R>& m) {
  const auto even01 = shuffle<0, 4, 2, 6>(m[0], m[1]);
  const auto odd01 = shuffle<1, 5, 3, 7>(m[0], m[1]);
  const auto even23 = shuffle<0, 4, 2, 6>(m[2], m[3]);
  const auto odd23 = shuffle<1, 5, 3, 7>(m[2], m[3]);
  return {shuffle<0, 1, 4, 5>(even01, even23), shuffle<0, 1, 4, 5>(odd01, odd23),
          shuffle<2, 3, 6, 7>(even01, even23), shuffle<2, 3, 6, 7>(odd01, odd23)};
}

// Lane c of the three vectors holds what is left of a row without its column c.
template <class R>
GLU_NG_INLINE std::array<Double4<R>, 3> without_each_column(const Double4<R>& row) {
  return {shuffle<1, 0, 0, 0>(row, row), shuffle<2, 2, 1, 1>(row, row),
          shuffle<3, 3, 3, 2>(row, row)};
}

// The four cofactors of one row, from the other three. Sharing 2x2 minors would give other bits,
// and signing the sum in place of each term would give other zeros.
template <class R>
GLU_NG_INLINE Double4<R> cofactors(double first_sign, const Double4<R>& row0,
                                   const Double4<R>& row1, const Double4<R>& row2) {
  const double signs[] = {first_sign, -first_sign, first_sign, -first_sign};
  const auto sign = Double4<R>::load(signs);
  const auto top = without_each_column(row0);
  const auto mid = without_each_column(row1);
  const auto low = without_each_column(row2);
  const std::array<Double4<R>, 3> lead = {sign * top[0], sign * top[1], sign * top[2]};
  return lead[0] * mid[1] * low[2] - lead[0] * low[1] * mid[2] - lead[1] * mid[0] * low[2] +
         lead[1] * low[0] * mid[2] + lead[2] * mid[0] * low[1] - lead[2] * low[0] * mid[1];
}

// False, with `inverse` untouched, if the matrix is singular.
template <class R>
GLU_NG_INLINE bool invert(const Columns<R>& m, Columns<R>& inverse) {
  const Columns<R> rows = transposed(m);
  const Columns<R> adjugate = {
      cofactors(1, rows[1], rows[2], rows[3]), cofactors(-1, rows[0], rows[2], rows[3]),
      cofactors(1, rows[0], rows[1], rows[3]), cofactors(-1, rows[0], rows[1], rows[2])};
  const double determinant = rows[0][0] * adjugate[0][0] + rows[1][0] * adjugate[1][0] +
                             rows[2][0] * adjugate[2][0] + rows[3][0] * adjugate[3][0];
  if (determinant == 0) return false;
  const double scale = 1 / determinant;
  inverse = {adjugate[0] * scale, adjugate[1] * scale, adjugate[2] * scale, adjugate[3] * scale};
  return true;
}

}  // namespace glung::matrix
