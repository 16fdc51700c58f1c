// What the box filter and the area filter share: taps, tiles, and the running sum of a pixel.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/invariant.hpp"
#include "image/pixels/lanes.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

// The source positions, `first` to `last`, that make up an output position along one axis. Those in
// between have weight 1, and a lone one has first_weight.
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

// A run of output columns, with the source columns that they need.
struct Tile {
  PixelRange output;
  PixelRange source;
};

// Cuts a row into tiles of up to `most_pixels` on both sides, but of at least one output column.
struct Tiling {
  Tiling(std::span<const Taps> columns, int most_pixels);

  std::vector<Tile> tiles;
  int widest_output = 0;
  int widest_source = 0;
};

inline Tiling::Tiling(std::span<const Taps> columns, int most_pixels) {
  GLU_NG_ASSERT(std::ranges::is_sorted(columns, {}, &Taps::first));
  GLU_NG_ASSERT(std::ranges::is_sorted(columns, {}, &Taps::last));
  const auto total = static_cast<int>(columns.size());
  for (int first = 0, count = 0; first < total; first += count) {
    const int origin = columns[first].first;
    const auto candidates = columns.subspan(first, std::min(most_pixels, total - first));
    const auto fits = [&](const Taps& taps) { return taps.last - origin < most_pixels; };
    count = std::max(
        1, static_cast<int>(std::ranges::partition_point(candidates, fits) - candidates.begin()));
    tiles.push_back({{first, count}, {origin, columns[first + count - 1].last - origin + 1}});
    widest_output = std::max(widest_output, count);
    widest_source = std::max(widest_source, tiles.back().source.count);
  }
}

// A running sum for one pixel of a strip.
template <class FloatVector, int components>
struct PixelSum {
  using Floats = FloatVector;
  // The distance in floats from one pixel of a strip to the next.
  static constexpr std::size_t step = components * lanes_of<Floats>;

  // Calls visit(sum, its offset in floats within a pixel) for each component.
  template <class Visit, int c = 0>
  GLU_NG_INLINE void for_each(const Visit& visit) {
    visit(sums[c], c * lanes_of<Floats>);
    if constexpr (c + 1 < components) for_each<Visit, c + 1>(visit);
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

  Floats sums[components] = {};
};

// Calls kernel(a PixelSum of zero), compiled for that many components and for this CPU's vectors.
template <class Kernel>
void with_pixel_sum(int components, const Kernel& kernel) {
  with_words([=]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Floats = Like<float, Words>;
    switch (components) {
      case 1: return kernel(PixelSum<Floats, 1>{});
      case 2: return kernel(PixelSum<Floats, 2>{});
      case 3: return kernel(PixelSum<Floats, 3>{});
      default: return kernel(PixelSum<Floats, 4>{});
    }
  });
}

}  // namespace glung::image
