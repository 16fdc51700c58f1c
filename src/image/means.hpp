// The mean of the two, four or eight samples that become one in the next mipmap level.
#pragma once

#include <array>
#include <cstddef>

#include "image/fields.hpp"

namespace glung::image {

// Mesa rounds in a different way for each shape of block.
enum class MeanRule { pair, square, volume, square_through_16_bits };

// The source of one or more output rows.
struct Band {
  std::array<const std::byte*, 4> rows{};  // For the first output row, in the order of summation.
  int row_count = 0;
  std::size_t row_bytes = 0;  // Whole pairs of pixels.
  std::size_t pixel_bytes = 0;
  int repeats = 1;         // The number of output rows,
  std::size_t stride = 0;  // and how far the source rows move on for each.
};

// Averages each pixel with its right-hand neighbour, which is only an unaligned load away whatever
// the format, so that every other result is wanted. Reads and writes whole vectors, and so runs
// over the end of each row by up to a vector and a pixel.
void average_neighbours(const WordType& type, MeanRule rule, const Band& band, std::byte* means);

// A short cut for the commonest pixels, which computes only the wanted means and never runs over.
// False if the band does not suit it.
bool average_pairs(const WordType& type, MeanRule rule, const Band& band, std::byte* means);

}  // namespace glung::image
