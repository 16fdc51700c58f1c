// Which source pixels make up each output pixel along one axis, and how rows are cut into tiles.
#pragma once

#include <span>
#include <vector>

#include "image/pixels/layout.hpp"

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

}  // namespace glung::image
