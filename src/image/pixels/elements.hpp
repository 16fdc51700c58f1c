// Moves the elements of a row to and from words, one in each, and touches no other byte.
#pragma once

#include <cstdint>

#include "image/pixels/bitmap.hpp"
#include "image/pixels/fields.hpp"

namespace glung::image {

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
      const Words elements = narrowed<Element>(swapped(words));
      std::memcpy(row + at * sizeof(Element), &elements, lanes_of<Words> * sizeof(Element));
    }
  }

  template <class Words>
  GLU_NG_INLINE Words swapped(const Words& words) const {
    if (sizeof(Element) == 1 || !swaps) [[likely]]
      return words;
    return byte_swapped(words, 8 * sizeof(Element));
  }

  GLU_NG_INLINE Element swapped(Element element) const {
    if (sizeof(Element) == 1 || !swaps) [[likely]]
      return element;
    return static_cast<Element>(__builtin_bswap32(element) >> (32 - 8 * sizeof(Element)));
  }

  bool swaps;
};

// The pixel that the codecs see, with a size that the compiler knows: other sizes' rules fall away.
template <class Element>
GLU_NG_INLINE Pixel known_pixel(const WholeElements<Element>& /*elements*/, Pixel pixel) {
  pixel.type.bits = 8 * sizeof(Element);
  return pixel;
}

GLU_NG_INLINE Pixel known_pixel(const Bits& /*elements*/, const Pixel& pixel) {
  return pixel.as(unsigned_byte);
}

template <class Visit>
GLU_NG_INLINE void with_elements(const Layout& layout, const Visit& visit) {
  switch (layout.pixel.type.bits) {
    case 1: return visit(Bits(layout));
    case 8: return visit(WholeElements<std::uint8_t>{false});
    case 16: return visit(WholeElements<std::uint16_t>{layout.swap_bytes});
    default: return visit(WholeElements<std::uint32_t>{layout.swap_bytes});
  }
}

}  // namespace glung::image
