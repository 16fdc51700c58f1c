// Vectors of 32-bit lanes, as wide as the registers in use.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "base/simd.hpp"

namespace glung::image {

using simd::bits_as, simd::lanes_of, simd::Like, simd::load_as, simd::max_lanes, simd::splat,
    simd::to;

// Room for any one pixel, a component in each lane.
inline constexpr std::size_t pixel_lanes = 4;
using PixelWords = simd::Vector<std::uint32_t, pixel_lanes>;
using PixelFloats = simd::Vector<float, pixel_lanes>;

// Calls kernel(Words{}), compiled for the widest vector of 32-bit words that this CPU has.
template <class Kernel>
auto with_words(const Kernel& kernel) {
  const auto call = [](auto registers, const Kernel* original) GLU_NG_INLINE_LAMBDA {
    // A copy stays in registers. Passing one would stall on the members that were just stored.
    const Kernel copy = *original;
    return copy(simd::Vector<std::uint32_t, decltype(registers)::bytes / 4>{});
  };
  return simd::dispatch(call, &kernel);
}

inline std::size_t lane_count() {
  return with_words([](auto words) GLU_NG_INLINE_LAMBDA { return lanes_of<decltype(words)>; });
}

// Truncates positive values plus a half. The float just below a half gives what adding a half in
// double precision would.
template <class Floats>
GLU_NG_INLINE Like<std::int32_t, Floats> rounded(const Floats& values) {
  return to<std::int32_t>(values + (0.5F - 0x1p-25F));
}

// GCC compares and blends where a limit is a constant, and otherwise has one instruction.
template <class T>
GLU_NG_INLINE T as_variable(T constant) {
  auto bits = std::bit_cast<std::uint32_t>(constant);
  if constexpr (std::is_floating_point_v<T>) asm("" : "+r"(bits));
  return std::bit_cast<T>(bits);
}

// These two turn a NaN into the limit.
template <class V, class T>
GLU_NG_INLINE V at_least(const V& vector, T limit) {
  const V limits = splat<V>(as_variable(limit));
  return vector > limits ? vector : limits;
}

template <class V, class T>
GLU_NG_INLINE V at_most(const V& vector, T limit) {
  const V limits = splat<V>(as_variable(limit));
  return vector < limits ? vector : limits;
}

template <std::size_t run, std::size_t parity, class V, std::size_t... lane>
GLU_NG_INLINE V every_other(const V& low, const V& high, std::index_sequence<lane...> /*lanes*/) {
  return __builtin_shufflevector(low, high, (lane + (lane / run + parity) * run)...);
}

// The even (0) or odd (1) runs of lanes from two vectors, in order.
template <std::size_t run, std::size_t parity, class V>
GLU_NG_INLINE V every_other(const V& low, const V& high) {
  return every_other<run, parity>(low, high, std::make_index_sequence<lanes_of<V>>());
}

// Loads elements of 8 or 16 bits, one into each word. GCC makes poor code of a plain conversion,
// but knows one of these two forms for each width.
template <class Words, class Element>
GLU_NG_INLINE Words load_widened(const void* from) {
  if constexpr (lanes_of<Words> == 8) {
    const auto at = [&](int i) {
      return load_as<Element>(static_cast<const std::byte*>(from) + i * sizeof(Element));
    };
    return Words{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
  } else {
    using Four = std::conditional_t<sizeof(Element) == 1, std::uint32_t, std::uint64_t>;
    auto shorts =
        bits_as<std::uint16_t>(simd::Vector<Four, 16 / sizeof(Four)>{load_as<Four>(from)});
    if constexpr (sizeof(Element) == 1) {
      const auto bytes = bits_as<std::uint8_t>(shorts);
      shorts = bits_as<std::uint16_t>(__builtin_shufflevector(
          bytes, decltype(bytes){}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    }
    return bits_as<std::uint32_t>(
        __builtin_shufflevector(shorts, decltype(shorts){}, 0, 8, 1, 9, 2, 10, 3, 11));
  }
}

// The reverse: the elements side by side at the start of the vector, and junk after them.
template <class Element, class Words>
GLU_NG_INLINE Words narrowed(const Words& words) {
  constexpr int last = lanes_of<Words> - 4;
  const auto low = bits_as<Element>(__builtin_shufflevector(words, words, 0, 1, 2, 3));
  const auto high =
      bits_as<Element>(__builtin_shufflevector(words, words, last, last + 1, last + 2, last + 3));
  auto elements = every_other<1, 0>(low, high);
  if constexpr (sizeof(Element) == 1) elements = every_other<1, 0>(elements, elements);
  const PixelWords half = bits_as<std::uint32_t>(elements);
  if constexpr (last == 0) {
    return half;
  } else {
    return __builtin_shufflevector(half, half, 0, 1, 2, 3, -1, -1, -1, -1);
  }
}

// The CPU's own prefetcher loses the thread at the start of each piece of a row. An address beyond
// the image does no harm.
template <int closeness = 3>
GLU_NG_INLINE void prefetch(const std::byte* row, std::size_t at) {
  __builtin_prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(row) + at), 0,
                     closeness);
}

}  // namespace glung::image
