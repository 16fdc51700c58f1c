#include "image/pixels/bitmap.hpp"

#include <array>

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

const std::byte* Bits::expand(const std::byte* row, std::size_t at, std::size_t count,
                              std::uint8_t* out) const {
  const Bits bits =
      *this;  // Stores of bytes could change the original, for all the compiler knows.
  const std::size_t begin = first_ + at;
  for (std::size_t n = begin / 8; 8 * n < begin + count; ++n) {
    const std::uint64_t bytes = spread_bits[std::to_integer<std::size_t>(row[n])] * bits.set_byte();
    simd::store(out + 8 * (n - begin / 8), bits.flip_ == 0 ? bytes : __builtin_bswap64(bytes));
  }
  return reinterpret_cast<const std::byte*>(out) + begin % 8;
}

void Bits::collapse(const std::uint8_t* in, std::byte* row, std::size_t at,
                    std::size_t count) const {
  const Bits bits = *this;
  for (std::size_t i = 0; i < count; ++i) bits.store_one(row, at + i, in[i]);
}

}  // namespace glung::image
