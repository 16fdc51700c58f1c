// Which source pixels make up each output pixel along one axis, and how rows are cut into tiles.
#pragma once

#include <span>
#include <vector>

#include "image/lanes.hpp"
#include "image/layout.hpp"

namespace glung::image {

// Source positions `first` to `last`. Those in between have weight 1, and a lone one first_weight.
struct Taps {
  int first;
  int last;
  float first_weight;
  float last_weight;

  int count() const { return last - first + 1; }
  float weight(int position) const {
    if (position == first) return first_weight;
    if (position == last) return last_weight;
    return position < last ? 1.0F : 0.0F;
  }
};

// A run of output columns, with the source columns that they need. Its strips fit the L1 cache.
struct Tile {
  PixelRange output;
  PixelRange source;
};

class Tiling {
 public:
  // No column may start or end before the one to its left. `strip_vectors` is the size to aim for,
  // but a tile has at least one column.
  Tiling(std::span<const Taps> columns, int components, int strip_vectors);

  auto begin() const { return tiles_.begin(); }
  auto end() const { return tiles_.end(); }
  int widest_output() const { return widest_output_; }
  int widest_source() const { return widest_source_; }

 private:
  std::vector<Tile> tiles_;
  int widest_output_ = 0;
  int widest_source_ = 0;
};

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
