// Between object and window coordinates, with Mesa's rounding.
#pragma once

#include <cstdint>
#include <span>

#include "base/vec.hpp"
#include "matrix/columns.hpp"

namespace glung::matrix {

using simd::Double2;
using ViewportView = std::span<const int, 4>;

GLU_NG_INLINE Double2 pair_of(std::span<const int, 2> values) {
  return Double2{static_cast<double>(values[0]), static_cast<double>(values[1])};
}

// The fourth lane repeats z: an infinite w divided by itself would trap, where Mesa does not.
template <class R>
GLU_NG_INLINE Double4<R> divided_by_w(const Double4<R>& point) {
  return shuffle<0, 1, 2, 2>(point, point) / point[3];
}

// False if the point has a clip w of zero.
template <class R>
GLU_NG_INLINE bool project(Vec3d object, const Columns<R>& modelview, const Columns<R>& projection,
                           ViewportView viewport, Vec3d& window) {
  const auto eye = transformed(modelview, object.x, object.y, object.z, 1);
  const auto clip = transformed(projection, eye[0], eye[1], eye[2], eye[3]);
  if (clip[3] == 0) return false;
  const auto unit = divided_by_w(clip) * 0.5 + 0.5;
  const Double2 pixel =
      Double2{unit[0], unit[1]} * pair_of(viewport.last<2>()) + pair_of(viewport.first<2>());
  window = {pixel[0], pixel[1], unit[2]};
  return true;
}

// The homogeneous object point of a window point whose depth runs from 0 to 1. As in Mesa, the
// other coordinates are not multiplied by clip_w.
template <class R>
GLU_NG_INLINE Double4<R> unproject(Vec3d window, double clip_w, const Columns<R>& inverse,
                                   ViewportView viewport) {
  const Double2 pixel = {window.x, window.y};
  const Double2 device =
      (pixel - pair_of(viewport.first<2>())) / pair_of(viewport.last<2>()) * 2 - 1;
  return transformed(inverse, device[0], device[1], window.z * 2 - 1, clip_w);
}

// The inverse of projection x modelview, kept while the same two matrices keep coming.
template <class R>
class InverseCache {
 public:
  // Null if the product is singular.
  GLU_NG_INLINE const Columns<R>* find(MatrixView modelview, MatrixView projection) {
    if (!holds(modelview, projection)) {
      modelview_ = columns_of<R>(modelview);
      projection_ = columns_of<R>(projection);
      regular_ = invert(product(projection_, modelview), inverse_);
    }
    return regular_ ? &inverse_ : nullptr;
  }

 private:
  using Bits = simd::Vector<std::uint64_t, Double4<R>::lanes>;

  // Bits are compared, not values, because the sign of a zero carries into the inverse.
  GLU_NG_INLINE static Bits changes(const Columns<R>& kept, MatrixView m) {
    constexpr std::size_t lanes = Double4<R>::lanes;
    Bits changed = {};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 16; i += lanes) {
      changed |= reinterpret_cast<Bits>(kept[i / 4].parts[i % 4 / lanes]) ^
                 reinterpret_cast<Bits>(simd::load<lanes>(&m[i]));
    }
    return changed;
  }

  GLU_NG_INLINE bool holds(MatrixView modelview, MatrixView projection) const {
    return !simd::any_lane(changes(modelview_, modelview) | changes(projection_, projection));
  }

  // All zeros is a true entry: those two matrices are singular.
  alignas(R::bytes) Columns<R> modelview_ = {};
  Columns<R> projection_ = {}, inverse_ = {};
  bool regular_ = false;
};

}  // namespace glung::matrix
