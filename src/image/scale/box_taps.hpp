// Where the box of each output pixel lies in the source.
#pragma once

#include <algorithm>
#include <vector>

#include "image/pixels/filter.hpp"

namespace glung::image {

// A box is centred on its output pixel, and is as wide as that or as a source pixel, whichever is
// wider. The arithmetic is Mesa's when Real is float.
template <class Real>
void fill_box_taps(int from, std::span<Taps> all) {
  const Real ratio = static_cast<Real>(from) / static_cast<Real>(all.size());
  const Real radius = from > std::ssize(all) ? ratio / 2 : Real{0.5};
  for (int position = 0; position < std::ssize(all); ++position) {
    const Real centre = ratio * (static_cast<Real>(position) + Real{0.5});
    const Real low = centre - radius, high = centre + radius;
    // These are floor(low) and ceil(high) - 1, for which the baseline has no instruction.
    const int first = static_cast<int>(low) - (low < 0 ? 1 : 0);
    const int whole = static_cast<int>(high);
    const int last = std::min(whole - (static_cast<Real>(whole) == high ? 1 : 0), from);
    all[position] = {first, last,
                     static_cast<float>(std::min(high, static_cast<Real>(first + 1)) - low),
                     static_cast<float>(high - static_cast<Real>(last))};
  }
}

// The taps of every output position along an axis. They may overhang the source by one pixel.
inline std::vector<Taps> box_taps(int from, int to) {
  // Floats cannot hold the centres of pixels further out than this.
  const bool fits_floats = std::max(from, to) <= 1 << 23;
  std::vector<Taps> all(to);
  fits_floats ? fill_box_taps<float>(from, all) : fill_box_taps<double>(from, all);
  return all;
}

// A tap beyond one edge reads the pixel at the opposite edge.
inline int wrap(int position, int size) {
  return position < 0 ? size - 1 : position < size ? position : 0;
}

}  // namespace glung::image
