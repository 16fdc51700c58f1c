// The filters see a bitmap as unsigned bytes, one for each bit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/simd.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

// Each byte's eight bits, lowest first, as bytes of 0 or 1.
inline constexpr auto spread_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::size_t byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte] |= std::uint64_t{byte >> bit & 1} << 8 * bit;
  }
  return table;
}();

// Expands the whole bytes that hold `count` bits from bit `at` of a row on, and returns where the
// first of those went. A set bit becomes 255 for a colour, and 1 for an index.
inline const std::byte* expand_bits(const Layout& bitmap, const std::byte* row, std::size_t at,
                                    std::size_t count, std::byte* out) {
  const std::size_t begin = bitmap.first_bit + at;
  const std::uint64_t set = bitmap.pixel.is_index ? 1 : 255;
  const bool lsb_first = bitmap.lsb_first;
  for (std::size_t n = begin / 8; 8 * n < begin + count; ++n) {
    const std::uint64_t bytes = spread_bits[std::to_integer<std::size_t>(row[n])] * set;
    simd::store(out + 8 * (n - begin / 8), lsb_first ? bytes : __builtin_bswap64(bytes));
  }
  return out + begin % 8;
}

// The reverse, which leaves neighbouring bits alone. A colour gives its top bit, an index its
// lowest.
inline void collapse_bits(const Layout& bitmap, const std::byte* in, std::byte* row, std::size_t at,
                          std::size_t count) {
  const std::size_t begin = bitmap.first_bit + at, flip = bitmap.lsb_first ? 0 : 7;
  const int kept = bitmap.pixel.is_index ? 0 : 7;
  for (std::size_t n = begin; n < begin + count; ++n) {
    const std::size_t shift = n % 8 ^ flip;
    const std::byte bit = in[n - begin] >> kept & std::byte{1};
    row[n / 8] = (row[n / 8] & ~(std::byte{1} << shift)) | bit << shift;
  }
}

}  // namespace glung::image
