// The mean of the two, four or eight samples that become one in the next mipmap level.
#pragma once

#include <array>
#include <cstddef>

#include "image/fields.hpp"

namespace glung::image {

// Mesa rounds in a different way for each shape of block.
enum class MeanRule { pair, square, volume, square_through_16_bits };

// Runs of elements to average, in the order of summation.
struct Block {
  std::array<const std::byte*, 8> samples{};
  int count = 0;
};

// Reads and writes whole vectors that cover `bytes`.
void average(const WordType& type, MeanRule rule, const Block& block, std::size_t bytes,
             std::byte* means);

}  // namespace glung::image
