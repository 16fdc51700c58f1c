// Between object and window coordinates, with Mesa's rounding.
#pragma once

#include <cstdint>
#include <span>

#include "base/vec.hpp"
#include "matrix/columns.hpp"

namespace glung::matrix {

using ViewportView = std::span<const int, 4>;
using Double2 = simd::Vector<double, 2>;

GLU_NG_INLINE Double2 pair_of(std::span<const int, 2> values) {
  return Double2{static_cast<double>(values[0]), static_cast<double>(values[1])};
}

// False if the point has a clip w of zero.
GLU_NG_INLINE bool project(Vec3d object, const Columns& modelview, const Columns& projection,
                           ViewportView viewport, Vec3d& window) {
  const Double4 eye =
      modelview[0] * object.x + modelview[1] * object.y + modelview[2] * object.z + modelview[3];
  const Double4 clip = transformed(projection, eye);
  if (clip[3] == 0) return false;
  const Double4 unit = clip / clip[3] * 0.5 + 0.5;
  const Double2 pixel =
      Double2{unit[0], unit[1]} * pair_of(viewport.last<2>()) + pair_of(viewport.first<2>());
  window = {pixel[0], pixel[1], unit[2]};
  return true;
}

// The homogeneous object point of a window point whose depth runs from 0 to 1. As in Mesa, the
// other coordinates are not multiplied by clip_w.
GLU_NG_INLINE Double4 unproject(Vec3d window, double clip_w, const Columns& inverse,
                                ViewportView viewport) {
  const Double2 pixel = {window.x, window.y};
  const Double2 device =
      (pixel - pair_of(viewport.first<2>())) / pair_of(viewport.last<2>()) * 2 - 1;
  return inverse[0] * device[0] + inverse[1] * device[1] + inverse[2] * (window.z * 2 - 1) +
         inverse[3] * clip_w;
}

// The inverse of projection x modelview, kept while the same two matrices keep coming.
class InverseCache {
 public:
  // Null if the product is singular.
  GLU_NG_INLINE const Columns* find(MatrixView modelview, MatrixView projection) {
    if (!holds(modelview, projection)) {
      for (std::size_t c = 0; c < 4; ++c) {
        modelview_[c] = bits_of(modelview, c);
        projection_[c] = bits_of(projection, c);
      }
      regular_ = invert(product(columns_of(projection), modelview), inverse_);
    }
    return regular_ ? &inverse_ : nullptr;
  }

 private:
  using Bits = simd::Vector<std::uint64_t, 4>;

  GLU_NG_INLINE static Bits bits_of(MatrixView m, std::size_t column) {
    return reinterpret_cast<Bits>(simd::load<4>(&m[4 * column]));
  }

  // Bits are compared, not values, because the sign of a zero carries into the inverse.
  GLU_NG_INLINE bool holds(MatrixView modelview, MatrixView projection) const {
    Bits changes = {};
    for (std::size_t c = 0; c < 4; ++c) {
      changes |=
          (modelview_[c] ^ bits_of(modelview, c)) | (projection_[c] ^ bits_of(projection, c));
    }
    const auto halves = __builtin_shufflevector(changes, changes, 0, 1) |
                        __builtin_shufflevector(changes, changes, 2, 3);
    return (halves[0] | halves[1]) == 0;
  }

  // All zeros is a true entry: those two matrices are singular.
  alignas(32) std::array<Bits, 4> modelview_ = {}, projection_ = {};
  Columns inverse_ = {};
  bool regular_ = false;
};

}  // namespace glung::matrix
