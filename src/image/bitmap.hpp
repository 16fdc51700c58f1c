// The filters see a bitmap as unsigned bytes, one for each bit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/simd.hpp"
#include "image/layout.hpp"

namespace glung::image {

inline const Type& filtered_type(const Pixel& pixel) {
  return pixel.is_bitmap() ? unsigned_byte : pixel.type;
}

inline std::uint32_t byte_of_set_bit(const Layout& bitmap) {
  return bitmap.pixel.is_index ? 1 : 255;
}

// Where a bitmap's nth bit lies in a little-endian word.
template <class Count>
GLU_NG_INLINE Count bit_shift(const Layout& bitmap, const Count& n) {
  return bitmap.lsb_first ? n : n ^ 7;
}

// Whole bytes are expanded, so the result points to the first pixel within `out`.
const std::byte* expand_bits(const Layout& bitmap, const std::byte* row, PixelRange pixels,
                             std::uint8_t* out);

// A colour's bit is the top one of its byte, and an index's bit the lowest.
void collapse_bits(const Layout& bitmap, const std::uint8_t* in, std::byte* row, PixelRange pixels);

}  // namespace glung::image
