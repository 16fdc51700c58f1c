// Loads pixels of any size as two vectors: those on the left of each pair, and those on the right.
// in_order() then turns a vector of their means into `output_bytes` of a row.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "image/pixels/lanes.hpp"

namespace glung::image {

// The even (0) or odd (1) runs of lanes from two vectors, in order.
template <std::size_t run, std::size_t parity, class V>
GLU_NG_INLINE V every_other(const V& low, const V& high) {
  return [&]<std::size_t... lane>(std::index_sequence<lane...>) GLU_NG_INLINE_LAMBDA {
    return __builtin_shufflevector(low, high, (lane + (lane / run + parity) * run)...);
  }
  (std::make_index_sequence<lanes_of<V>>());
}

// Pixels of 1, 2, 4, 8 or 16 bytes fit a vector evenly, and are sorted into left and right by
// shuffles.
template <class Words, std::size_t pixel_bytes>
struct EvenPairs {
  static constexpr std::size_t output_bytes = sizeof(Words);

  GLU_NG_INLINE static void load(const std::byte* at, Words& left, Words& right) {
    const auto low = load_as<Words>(at), high = load_as<Words>(at + sizeof(Words));
    left = pick<0>(low, high);
    right = pick<1>(low, high);
  }

  GLU_NG_INLINE static Words in_order(const Words& means) {
    if constexpr (stays_in_halves) {
      const auto quarters = bits_as<std::uint64_t>(means);
      return bits_as<std::uint32_t>(__builtin_shufflevector(quarters, quarters, 0, 2, 1, 3));
    } else {
      return means;
    }
  }

 private:
  // Shuffles that cross the halves of a wide register are slow. For these sizes each half is sorted
  // by itself, and in_order() makes up for it with one such shuffle in place of two for each row.
  static constexpr bool stays_in_halves =
      sizeof(Words) == 32 && (pixel_bytes == 4 || pixel_bytes == 8);

  template <int side>
  GLU_NG_INLINE static Words pick(const Words& low, const Words& high) {
    if constexpr (stays_in_halves) {
      constexpr int a = side * pixel_bytes / 4, b = a + (pixel_bytes == 4 ? 2 : 1);
      // As floats, for which this is one instruction.
      return bits_as<std::uint32_t>(
          simd::shuffle_fours<a, b, a + 4, b + 4>(bits_as<float>(low), bits_as<float>(high)));
    } else if constexpr (pixel_bytes < 4) {
      using Lane = std::conditional_t<pixel_bytes == 1, std::uint8_t, std::uint16_t>;
      return bits_as<std::uint32_t>(every_other<1, side>(bits_as<Lane>(low), bits_as<Lane>(high)));
    } else {
      return every_other<pixel_bytes / 4, side>(low, high);
    }
  }
};

// Pixels of three components do not fit a vector evenly. The right vector is the left one loaded a
// pixel later, so every pixel is averaged with the next, and in_order() keeps every other mean.
template <class Words, std::size_t pixel_bytes>
struct OddPairs {
  static constexpr std::size_t output_bytes = (sizeof(Words) / pixel_bytes + 1) / 2 * pixel_bytes;

  GLU_NG_INLINE static void load(const std::byte* at, Words& left, Words& right) {
    left = load_as<Words>(at);
    right = load_as<Words>(at + pixel_bytes);
  }

  GLU_NG_INLINE static Words in_order(const Words& means) {
    if constexpr (output_bytes == pixel_bytes) return means;
    return bits_as<std::uint32_t>(
        keep_even(bits_as<std::uint8_t>(means), std::make_index_sequence<sizeof(Words)>()));
  }

 private:
  template <class Bytes, std::size_t... i>
  GLU_NG_INLINE static Bytes keep_even(const Bytes& bytes, std::index_sequence<i...> /*lanes*/) {
    constexpr std::size_t n = sizeof(Bytes), size = pixel_bytes;
    if constexpr (n == 32) {
      return __builtin_shufflevector(bytes, bytes, (i + i / size * size) % n...);
    } else {  // SSE2 cannot shuffle bytes, but it can shift them. There are three pixels to keep.
      const Bytes second = __builtin_shufflevector(bytes, Bytes{}, (i + size)...);
      const Bytes third = __builtin_shufflevector(bytes, Bytes{}, (i + 2 * size) % (2 * n)...);
      return (bytes & Bytes{i / size == 0 ? 255 : 0 ...}) |
             (second & Bytes{i / size == 1 ? 255 : 0 ...}) |
             (third & Bytes{i / size == 2 ? 255 : 0 ...});
    }
  }
};

template <class Words, std::size_t pixel_bytes>
using Pairs = std::conditional_t<std::has_single_bit(pixel_bytes), EvenPairs<Words, pixel_bytes>,
                                 OddPairs<Words, pixel_bytes>>;

}  // namespace glung::image
