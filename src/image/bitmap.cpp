#include "image/bitmap.hpp"

#include <array>

#include "base/simd.hpp"

namespace glung::image {
namespace {

// Each byte's eight bits, lowest first, as bytes of 0 or 1.
constexpr auto spread_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::size_t byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte] |= std::uint64_t{byte >> bit & 1} << 8 * bit;
  }
  return table;
}();

}  // namespace

const std::byte* expand_bits(const Layout& bitmap, const std::byte* row, PixelRange pixels,
                             std::uint8_t* out) {
  const std::size_t components = bitmap.pixel.components;
  const std::size_t begin = bitmap.first_bit + pixels.first * components;
  const std::size_t end = begin + pixels.count * components;
  const std::uint64_t one = byte_of_set_bit(bitmap);
  for (std::size_t at = begin / 8; 8 * at < end; ++at) {
    const std::uint64_t bytes = spread_bits[std::to_integer<std::size_t>(row[at])] * one;
    simd::store(out + 8 * (at - begin / 8), bitmap.lsb_first ? bytes : __builtin_bswap64(bytes));
  }
  return reinterpret_cast<const std::byte*>(out) + begin % 8;
}

void collapse_bits(const Layout& bitmap, const std::uint8_t* in, std::byte* row,
                   PixelRange pixels) {
  const std::size_t components = bitmap.pixel.components;
  const std::size_t begin = bitmap.first_bit + pixels.first * components;
  for (std::size_t i = 0; i < pixels.count * components; ++i)
    set_bit(bitmap, row, begin + i, in[i]);
}

}  // namespace glung::image
