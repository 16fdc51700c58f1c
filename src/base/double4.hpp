#pragma once

#include <array>

#include "base/simd.hpp"

namespace glung::simd {

using Double2 = Vector<double, 2>;

// Four doubles in one register of 32 bytes, or in two of 16. GCC would keep a vector that is wider
// than the registers in memory, at several times the cost.
template <class Registers>
struct Double4 {
  static constexpr int lanes = Registers::bytes / sizeof(double);
  static constexpr bool whole = lanes == 4;
  using Part = Vector<double, lanes>;

  std::array<Part, 4 / lanes> parts;

  // Builds each part as make(index of the part).
  template <class Make>
  GLU_NG_INLINE static Double4 from_parts(Make make) {
    if constexpr (whole) {
      return {{make(0)}};
    } else {
      return {{make(0), make(1)}};
    }
  }

  GLU_NG_INLINE static Double4 load(const double* source) {
    return from_parts([&](int i)
                          GLU_NG_INLINE_LAMBDA { return simd::load<lanes>(source + i * lanes); });
  }

  GLU_NG_INLINE double operator[](int lane) const { return parts[lane / lanes][lane % lanes]; }
};

#define GLU_NG_LANEWISE(op)                                                                    \
  template <class R>                                                                           \
  GLU_NG_INLINE Double4<R> operator op(const Double4<R>& a, const Double4<R>& b) {             \
    return a.from_parts([&](int i) GLU_NG_INLINE_LAMBDA { return a.parts[i] op b.parts[i]; }); \
  }                                                                                            \
  template <class R>                                                                           \
  GLU_NG_INLINE Double4<R> operator op(const Double4<R>& a, double b) {                        \
    return a.from_parts([&](int i) GLU_NG_INLINE_LAMBDA { return a.parts[i] op b; });          \
  }
GLU_NG_LANEWISE(+)
GLU_NG_LANEWISE(-)
GLU_NG_LANEWISE(*)
GLU_NG_LANEWISE(/)
#undef GLU_NG_LANEWISE

// Lanes 0 to 3 are those of a, and 4 to 7 those of b.
template <int i, int j, int k, int l, class R>
GLU_NG_INLINE Double4<R> shuffle(const Double4<R>& a, const Double4<R>& b) {
  if constexpr (Double4<R>::whole) {
    return {{__builtin_shufflevector(a.parts[0], b.parts[0], i, j, k, l)}};
  } else {
    const std::array<Double2, 4> pairs = {a.parts[0], a.parts[1], b.parts[0], b.parts[1]};
    return {{__builtin_shufflevector(pairs[i / 2], pairs[j / 2], i % 2, 2 + j % 2),
             __builtin_shufflevector(pairs[k / 2], pairs[l / 2], k % 2, 2 + l % 2)}};
  }
}

}  // namespace glung::simd
