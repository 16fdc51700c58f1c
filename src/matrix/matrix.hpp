#pragma once

#include <algorithm>
#include <array>

namespace glung {

// Column-major, as in GL. It starts as the identity.
template <class T>
struct Matrix4 {
  std::array<T, 16> entries = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  // From and to 16 values of any precision.
  template <class U>
  static Matrix4 from(const U* values) {
    Matrix4 m;
#pragma GCC unroll 16
    for (int i = 0; i < 16; ++i) m.entries[i] = static_cast<T>(values[i]);
    return m;
  }
  template <class U>
  void write(U* values) const {
    std::transform(entries.begin(), entries.end(), values, [](T x) { return static_cast<U>(x); });
  }

  template <class U>
  Matrix4<U> as() const {
    return Matrix4<U>::from(entries.data());
  }

  Matrix4 transposed() const {
    Matrix4 m;
    for (int i = 0; i < 16; ++i) m.entries[i] = (*this)(i / 4, i % 4);
    return m;
  }

  constexpr T& operator()(int row, int column) {
    return entries[4 * column + row];
  }
  constexpr T operator()(int row, int column) const {
    return entries[4 * column + row];
  }
};

using Matrix4f = Matrix4<float>;
using Matrix4d = Matrix4<double>;

struct Viewport {
  int x, y, width, height;
};

}  // namespace glung
