#pragma once

#include <array>

namespace glung {

// Column-major, as in GL. It starts as the identity. Its loops are unrolled, so that a matrix can
// stay in registers: loading a vector from entries just stored one by one stalls the CPU.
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
#pragma GCC unroll 16
    for (int i = 0; i < 16; ++i) values[i] = static_cast<U>(entries[i]);
  }

  template <class U>
  Matrix4<U> as() const {
    return Matrix4<U>::from(entries.data());
  }

  Matrix4 transposed() const {
    Matrix4 m;
#pragma GCC unroll 16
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

enum class Order { columns, rows };

// The 16 values of a caller's matrix, not yet read.
template <Order order, class T>
struct Stored {
  const T* values;

  [[gnu::always_inline]] Matrix4<T> read() const {
    const auto m = Matrix4<T>::from(values);
    return order == Order::rows ? m.transposed() : m;
  }
};

struct Viewport {
  int x, y, width, height;
};

}  // namespace glung
