// Applies the rules of codecs.hpp to a rectangle of an image, whose samples are in memory order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "image/pixels/codecs.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

struct Region {
  PixelRange columns;
  int y, rows;
  int z = 0;
};

// Rows of samples are `stride` apart. For packed pixels of three components, one more sample after
// each row is written, or read. Encoding truncates 16-bit samples to whole numbers.
void decode_region(const Source& source, SampleRange range, const Region& region, float* samples,
                   std::size_t stride);
void encode_region(const Target& target, SampleRange range, const Region& region,
                   const float* samples, std::size_t stride);

inline constexpr unsigned part_samples = 1024;

// Cuts a region into parts of up to `part_samples`: several short rows, or a piece of a long one.
// Calls visit(part, stride), with the number of samples in a row of that part.
template <class Visit>
GLU_NG_INLINE void for_each_part(const Pixel& pixel, const Region& region, const Visit& visit) {
  const auto room_for = [](unsigned room, unsigned size) {
    return static_cast<int>(room >> std::bit_width(size - 1));
  };
  const auto [left, width] = region.columns;
  const int most_columns = room_for(part_samples, pixel.components);
  const int most_rows = std::max(room_for(most_columns, width), 1);
  for (int y = 0; y < region.rows; y += most_rows) {
    for (int x = 0; x < width; x += most_columns) {
      const PixelRange columns = {left + x, std::min(most_columns, width - x)};
      visit(Region{columns, region.y + y, std::min(most_rows, region.rows - y), region.z},
            static_cast<std::size_t>(columns.count) * pixel.components);
    }
  }
}

}  // namespace glung::image
