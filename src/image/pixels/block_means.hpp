// The mean of the two, four or eight samples that become one in the next mipmap level.
#pragma once

#include <array>
#include <cstddef>

#include "image/pixels/padded_end.hpp"
#include "image/pixels/pixel.hpp"

namespace glung::image {

// Mesa rounds in one way for a level that has depth, in another for one that has none, and in a
// third in gluScaleImage.
enum class MeanRule { flat, volume, through_16_bits };

// The blocks of one slice. Each is a pair of pixels from each of one, two or four rows.
struct Blocks {
  const Pixel& pixel;
  MeanRule rule;

  const std::byte* first;
  std::array<std::size_t, 4> offsets;  // Of a block's rows, in the order of summation.
  int row_count;
  std::size_t stride;  // How far the blocks move on for each output row.
  const PaddedEnd& end;

  std::byte* output;
  std::size_t output_rows;
  std::size_t output_stride;
  std::size_t output_row_bytes;
  std::size_t output_room;  // The bytes that may be written for a row.
};

void average(const Blocks& blocks);

}  // namespace glung::image
