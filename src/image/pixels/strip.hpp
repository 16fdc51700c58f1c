// The filters work on strips: as many rows side by side as a vector has lanes, a row in each lane.
// A strip holds one vector for each component of each pixel. Every lane then repeats Mesa's scalar
// sum in Mesa's order, and no kernel has to shuffle or gather, whatever the format and the ratio.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "image/pixels/codecs.hpp"
#include "image/pixels/lanes.hpp"
#include "image/pixels/layout.hpp"
#include "image/pixels/padded_end.hpp"
#include "image/pixels/strip_codec.hpp"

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

// The samples that a strip needs: conversions work on whole words, and run past the last pixel.
std::size_t strip_size(const Pixel& pixel, int pixel_count);

// What reading and writing share: rows travel as words, and a bitmap's bits as bytes.
class StripBuffers {
 protected:
  StripBuffers(const Layout& layout, int max_pixels);

  static std::size_t word_count(std::size_t bytes) { return (bytes + 3) / 4; }
  std::uint8_t* bitmap_row(std::size_t lane) { return &bitmap_bytes_[lane * bitmap_stride_]; }

  const std::size_t lanes_ = lane_count();
  Pixel pixel_;
  std::size_t pixel_bytes_;
  Scratch<std::uint32_t> words_;
  std::size_t bitmap_stride_;
  std::vector<std::uint8_t> bitmap_bytes_;
};

class StripReader : StripBuffers {
 public:
  StripReader(const Source& source, SampleRange range, int max_pixels);

  // `pixels` may overhang each end of the rows by one. The rows wrap around for 16-bit samples,
  // and end in zeros for natural ones.
  void read(const PerLane<const std::byte*>& rows, PixelRange pixels, float* strip);

 private:
  void read_inside(const PerLane<const std::byte*>& rows, PixelRange pixels, float* strip);
  void gather_bytes(const PerLane<const std::byte*>& rows, std::size_t begin, std::size_t bytes);

  const Source& source_;
  PaddedEnd end_;
  SampleRange range_;
};

class StripWriter : StripBuffers {
 public:
  StripWriter(const Target& target, int max_pixels)
      : StripBuffers(target, max_pixels), target_(target) {}

  // Takes what encode_words() takes. Lanes that repeat a row must hold the same samples.
  template <class Sample>
  void write(const Sample* strip, const PerLane<std::byte*>& rows, PixelRange pixels) {
    encode_words(pixel_, strip, word_count(pixels.count * pixel_bytes_), words_.data());
    write_words(rows, pixels);
  }

 private:
  void write_words(const PerLane<std::byte*>& rows, PixelRange pixels);

  const Target& target_;
};

}  // namespace glung::image
