// Moves the elements of a row to and from words, one in each, and touches no other byte.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#include "image/bitmap.hpp"
#include "image/fields.hpp"

namespace glung::image {

template <class V, std::size_t... i>
GLU_NG_INLINE V low_half_between_zeros(const V& vector, std::index_sequence<i...> /*lanes*/) {
  return __builtin_shufflevector(vector, V{}, (i / 2 + i % 2 * sizeof...(i))...);
}

// A vector's first elements, each as a word. GCC makes poor code of a plain conversion.
template <class Words, class Element>
GLU_NG_INLINE Words load_widened(const std::byte* from) {
  using Shorts = simd::Vector<std::uint16_t, 8>;
  constexpr std::size_t bytes = lanes_of<Words> * sizeof(Element);
  Shorts shorts;
  if constexpr (bytes == sizeof(Shorts)) {
    shorts = load_as<Shorts>(from);
  } else {
    using Whole = std::conditional_t<bytes == 8, std::uint64_t, std::uint32_t>;
    shorts = bits_as<std::uint16_t>(simd::Vector<Whole, 16 / bytes>{load_as<Whole>(from)});
  }
  if constexpr (sizeof(Element) == 1) {
    shorts = bits_as<std::uint16_t>(
        low_half_between_zeros(bits_as<std::uint8_t>(shorts), std::make_index_sequence<16>()));
  }
  if constexpr (lanes_of<Words> == 8) {
    return to<std::uint32_t>(shorts);
  } else {
    return bits_as<std::uint32_t>(low_half_between_zeros(shorts, std::make_index_sequence<8>()));
  }
}

template <class Element, class Words>
GLU_NG_INLINE void store_narrowed(std::byte* out, const Words& words) {
  constexpr int last = lanes_of<Words> - 4;
  const auto low = bits_as<Element>(__builtin_shufflevector(words, words, 0, 1, 2, 3));
  const auto high =
      bits_as<Element>(__builtin_shufflevector(words, words, last, last + 1, last + 2, last + 3));
  auto elements = every_other<1, 0>(low, high);
  if constexpr (sizeof(Element) == 1) elements = every_other<1, 0>(elements, elements);
  std::memcpy(out, &elements, lanes_of<Words> * sizeof(Element));
}

// Elements of 8, 16 or 32 bits. `at` counts them from the start of the row.
template <class Element>
struct WholeElements {
  GLU_NG_INLINE std::uint32_t load_one(const std::byte* row, std::size_t at) const {
    return swapped(load_as<Element>(row + at * sizeof(Element)));
  }

  GLU_NG_INLINE void store_one(std::byte* row, std::size_t at, std::uint32_t word) const {
    simd::store(row + at * sizeof(Element), swapped(static_cast<Element>(word)));
  }

  template <class Words>
  GLU_NG_INLINE Words load(const std::byte* row, std::size_t at) const {
    if constexpr (sizeof(Element) == 4) {
      return swapped(load_as<Words>(row + 4 * at));
    } else {
      return swapped(load_widened<Words, Element>(row + at * sizeof(Element)));
    }
  }

  template <class Words>
  GLU_NG_INLINE void store(std::byte* row, std::size_t at, const Words& words) const {
    if constexpr (sizeof(Element) == 4) {
      simd::store(row + 4 * at, swapped(words));
    } else {
      store_narrowed<Element>(row + at * sizeof(Element), swapped(words));
    }
  }

  template <class Words>
  GLU_NG_INLINE Words swapped(const Words& words) const {
    if (sizeof(Element) == 1 || !layout.swap_bytes) [[likely]]
      return words;
    return byte_swapped(words, 8 * sizeof(Element));
  }

  GLU_NG_INLINE Element swapped(Element element) const {
    if (sizeof(Element) == 1 || !layout.swap_bytes) [[likely]]
      return element;
    return static_cast<Element>(__builtin_bswap32(element) >> (32 - 8 * sizeof(Element)));
  }

  // Says the size again, so that the compiler drops the rules for other sizes.
  GLU_NG_INLINE Pixel pixel() const {
    Pixel pixel = layout.pixel;
    pixel.type.bits = 8 * sizeof(Element);
    return pixel;
  }

  const Layout& layout;
};

// A bitmap's bits, as the bytes that stand for them.
struct BitElements {
  GLU_NG_INLINE std::uint32_t load_one(const std::byte* row, std::size_t at) const {
    const std::size_t n = bitmap.first_bit + at;
    return (std::to_integer<std::uint32_t>(row[n / 8]) >> bit_shift(bitmap, n) & 1) *
           byte_of_set_bit(bitmap);
  }

  GLU_NG_INLINE void store_one(std::byte* row, std::size_t at, std::uint32_t word) const {
    set_bit(bitmap, row, bitmap.first_bit + at, word);
  }

  template <class Words>
  GLU_NG_INLINE Words load(const std::byte* row, std::size_t at) const {
    static constexpr std::uint32_t masks[2][max_lanes] = {
        {0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100},
        {1, 2, 4, 8, 16, 32, 64, 128}};
    const std::size_t n = bitmap.first_bit + at;
    const auto first = std::to_integer<std::uint32_t>(row[n / 8]);
    const auto last = std::to_integer<std::uint32_t>(row[(n + lanes_of<Words> - 1) / 8]);
    const std::uint32_t bits =
        bitmap.lsb_first ? (last << 8 | first) >> n % 8 : (first << 8 | last) << n % 8;
    const auto mask = load_as<Words>(masks[bitmap.lsb_first ? 1 : 0]);
    return bits_as<std::uint32_t>((bits & mask) == mask) & byte_of_set_bit(bitmap);
  }

  template <class Words>
  GLU_NG_INLINE void store(std::byte* row, std::size_t at, const Words& words) const {
    for (std::size_t lane = 0; lane < lanes_of<Words>; ++lane)
      store_one(row, at + lane, words[lane]);
  }

  GLU_NG_INLINE Pixel pixel() const { return bitmap.pixel.as(unsigned_byte); }

  const Layout& bitmap;
};

template <class Visit>
GLU_NG_INLINE void with_elements(const Layout& layout, const Visit& visit) {
  switch (layout.pixel.type.bits) {
    case 1: return visit(BitElements{layout});
    case 8: return visit(WholeElements<std::uint8_t>{layout});
    case 16: return visit(WholeElements<std::uint16_t>{layout});
    default: return visit(WholeElements<std::uint32_t>{layout});
  }
}

}  // namespace glung::image
