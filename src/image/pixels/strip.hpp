// The filters work on strips: as many rows side by side as a vector has lanes, a row in each lane.
// A strip holds one vector for each component of each pixel. Every lane then repeats Mesa's scalar
// sum in Mesa's order, and no kernel has to shuffle or gather, whatever the format and the ratio.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "image/pixels/codecs.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

template <class T>
using PerLane = std::array<T, max_lanes>;

// `count` rows from `y` on. Lanes left over repeat the last.
template <class SourceOrTarget>
auto strip_rows(const SourceOrTarget& image, int y, int count, int z = 0) {
  PerLane<decltype(image.row(0))> rows;
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    rows[lane] = image.row(y + std::min(static_cast<int>(lane), count - 1), z);
  }
  return rows;
}

// A short row length makes rows overlap, and then each must be finished before the next.
inline int rows_at_a_time(const Target& target) {
  return target.row_stride < target.row_bytes ? 1 : static_cast<int>(lane_count());
}

// Long rows are cut into tiles of this many pixels, so that a filter's strips stay in the L1 cache.
inline int widest_tile(const Pixel& pixel, int strip_vectors = 256) {
  return strip_vectors / pixel.components;
}

// Rows are read and written in blocks of four words.
inline constexpr std::size_t block_bytes = 16;

// Room for the samples of some pixels. A run that is shorter than a block is padded to a whole one,
// whose extra samples mean nothing. There is room for those after any pixel.
struct Strip : Scratch<float> {
  Strip(const Pixel& pixel, int pixels)
      : Scratch((static_cast<std::size_t>(pixels) * pixel.components + 4 * most_fields_in_a_word) *
                max_lanes) {}
};

// What reading and writing share. The kernels need whole blocks of elements in the CPU's byte
// order. Pixels that are otherwise go through staging rows, where a bitmap has a byte for each bit.
class StripStaging {
 protected:
  StripStaging(const Layout& layout, SampleRange range, int max_pixels);

  bool is_needed(const Layout& layout, std::size_t bytes) const;
  std::byte* row(std::size_t lane) const { return rows_.data() + lane * stride_; }

  std::size_t lanes_ = lane_count();
  SampleRange range_;
  Pixel pixel_;  // As the kernels see it.
  std::size_t stride_;
  Scratch<std::byte> rows_;
};

class StripReader : StripStaging {
 public:
  StripReader(const Source& source, SampleRange range, int max_pixels)
      : StripStaging(source, range, max_pixels), source_(source) {}

  void read(const PerLane<const std::byte*>& rows, PixelRange pixels, float* strip) const;

 private:
  const Source& source_;
};

class StripWriter : StripStaging {
 public:
  StripWriter(const Target& target, SampleRange range, int max_pixels)
      : StripStaging(target, range, max_pixels), target_(target) {}

  // Lanes that share pixels must hold the same samples for them.
  void write(const float* strip, const PerLane<std::byte*>& rows, PixelRange pixels) const;

 private:
  const Target& target_;
};

}  // namespace glung::image
