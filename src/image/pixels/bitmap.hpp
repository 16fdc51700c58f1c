// The filters see a bitmap as unsigned bytes, one for each bit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/pixels/lanes.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

inline Pixel as_filtered(const Pixel& pixel) {
  return pixel.is_bitmap() ? pixel.as(unsigned_byte) : pixel;
}

// The bits in the rows of a bitmap. `at` counts them from a row's first pixel.
class Bits {
 public:
  explicit Bits(const Layout& bitmap)
      : first_(bitmap.first_bit),
        flip_(bitmap.lsb_first ? 0 : 7),
        is_index_(bitmap.pixel.is_index) {}

  GLU_NG_INLINE std::uint32_t load_one(const std::byte* row, std::size_t at) const {
    const std::size_t n = first_ + at;
    return (std::to_integer<std::uint32_t>(row[n / 8]) >> shift(n) & 1) * set_byte();
  }

  // A colour's bit is the top one of its byte, and an index's bit the lowest.
  GLU_NG_INLINE void store_one(std::byte* row, std::size_t at, std::uint32_t byte) const {
    const std::size_t n = first_ + at;
    const auto bit = static_cast<std::byte>(byte >> (is_index_ ? 0 : 7) & 1);
    row[n / 8] = (row[n / 8] & ~(std::byte{1} << shift(n))) | bit << shift(n);
  }

  template <class Words>
  GLU_NG_INLINE Words load(const std::byte* row, std::size_t at) const {
    static constexpr std::uint32_t low_first[] = {1, 2, 4, 8, 16, 32, 64, 128};
    static constexpr std::uint32_t high_first[] = {128, 64, 32, 16, 8, 4, 2, 1};
    const std::size_t n = first_ + at;
    const auto first = std::to_integer<std::uint32_t>(row[n / 8]);
    const auto last = std::to_integer<std::uint32_t>(row[(n + lanes_of<Words> - 1) / 8]);
    const std::uint32_t bits =
        flip_ == 0 ? (last << 8 | first) >> n % 8 : (first << 8 | last) >> (8 - n % 8);
    const auto masks = load_as<Words>(flip_ == 0 ? low_first : high_first);
    return bits_as<std::uint32_t>((bits & masks) == masks) & set_byte();
  }

  template <class Words>
  GLU_NG_INLINE void store(std::byte* row, std::size_t at, const Words& bytes) const {
    for (std::size_t lane = 0; lane < lanes_of<Words>; ++lane)
      store_one(row, at + lane, bytes[lane]);
  }

  // Expands the whole bytes that hold `count` bits, so the result points to the first within `out`.
  const std::byte* expand(const std::byte* row, std::size_t at, std::size_t count,
                          std::uint8_t* out) const;
  void collapse(const std::uint8_t* in, std::byte* row, std::size_t at, std::size_t count) const;

 private:
  std::size_t shift(std::size_t n) const { return n % 8 ^ flip_; }
  std::uint32_t set_byte() const { return is_index_ ? 1 : 255; }

  std::size_t first_;
  std::size_t flip_;
  bool is_index_;
};

}  // namespace glung::image
