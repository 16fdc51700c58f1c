#pragma once

#include <array>

namespace glung {

// Column-major, as in GL. It starts as the identity.
template <class T>
struct Matrix4 {
  std::array<T, 16> entries = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  constexpr T& operator()(int row, int column) { return entries[4 * column + row]; }
  constexpr T operator()(int row, int column) const { return entries[4 * column + row]; }
};

using Matrix4f = Matrix4<float>;
using Matrix4d = Matrix4<double>;

struct Viewport {
  int x, y, width, height;
};

}  // namespace glung
