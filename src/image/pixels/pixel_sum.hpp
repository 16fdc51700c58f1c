#pragma once

#include <cstddef>

#include "image/pixels/lanes.hpp"

namespace glung::image {

// A running sum for a pixel: a vector for each component in a strip, or else one for them all.
template <class Floats, int vectors>
struct PixelSum {
  static constexpr std::size_t lanes = lanes_of<Floats>;
  static constexpr std::size_t floats = vectors * lanes;

  template <class Visit, int c = 0>
  GLU_NG_INLINE void for_each(const Visit& visit) {
    visit(sums[c], c * lanes);
    if constexpr (c + 1 < vectors) for_each<Visit, c + 1>(visit);
  }

  GLU_NG_INLINE void add(const float* pixel, const Floats& weight) {
    for_each([&](Floats& sum, std::size_t at)
                 GLU_NG_INLINE_LAMBDA { sum += load_as<Floats>(pixel + at) * weight; });
  }

  GLU_NG_INLINE void load(const float* pixel) {
    for_each([&](Floats& sum, std::size_t at)
                 GLU_NG_INLINE_LAMBDA { sum = load_as<Floats>(pixel + at); });
  }

  GLU_NG_INLINE void store(float* pixel) {
    for_each([&](Floats& sum, std::size_t at)
                 GLU_NG_INLINE_LAMBDA { simd::store(pixel + at, sum); });
  }

  Floats sums[vectors] = {};
};

// A filter's kernel takes a zero sum, and the distance in floats from one pixel to the next. This
// calls it for strips of that many components.
template <class Kernel>
void with_pixel_sum(int components, Kernel kernel) {
  with_words([=]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Floats = Like<float, Words>;
    switch (components) {
      case 1: return kernel(PixelSum<Floats, 1>{}, 1 * lanes_of<Words>);
      case 2: return kernel(PixelSum<Floats, 2>{}, 2 * lanes_of<Words>);
      case 3: return kernel(PixelSum<Floats, 3>{}, 3 * lanes_of<Words>);
      default: return kernel(PixelSum<Floats, 4>{}, 4 * lanes_of<Words>);
    }
  });
}

}  // namespace glung::image
