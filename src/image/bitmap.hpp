// The filters see a bitmap as unsigned bytes, one for each bit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/layout.hpp"

namespace glung::image {

inline Pixel as_filtered(const Pixel& pixel) {
  return pixel.is_bitmap() ? pixel.as(unsigned_byte) : pixel;
}

inline std::uint32_t byte_of_set_bit(const Layout& bitmap) {
  return bitmap.pixel.is_index ? 1 : 255;
}

// Where the nth bit of a row, counted from its first byte, lies within its own byte.
inline std::size_t bit_shift(const Layout& bitmap, std::size_t n) {
  return bitmap.lsb_first ? n % 8 : 7 - n % 8;
}

// A colour's bit is the top one of its byte, and an index's bit the lowest.
inline void set_bit(const Layout& bitmap, std::byte* row, std::size_t n, std::uint32_t byte) {
  const auto bit = static_cast<std::byte>(byte >> (bitmap.pixel.is_index ? 0 : 7) & 1);
  const std::size_t shift = bit_shift(bitmap, n);
  row[n / 8] = (row[n / 8] & ~(std::byte{1} << shift)) | bit << shift;
}

// Whole bytes are expanded, so the result points to the first pixel within `out`.
const std::byte* expand_bits(const Layout& bitmap, const std::byte* row, PixelRange pixels,
                             std::uint8_t* out);

void collapse_bits(const Layout& bitmap, const std::uint8_t* in, std::byte* row, PixelRange pixels);

}  // namespace glung::image
