// Vectors of 32-bit lanes, as wide as the registers in use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "base/simd.hpp"

namespace glung::image {

inline constexpr std::size_t max_lanes = 8;

// Room for any one pixel, a component in each lane.
using PixelWords = simd::Vector<std::uint32_t, 4>;
using PixelFloats = simd::Vector<float, 4>;

// Calls kernel(Words{}), compiled for the widest vector of 32-bit words that this CPU has.
template <class Kernel>
auto with_words(const Kernel& kernel) {
  const auto call = [](auto registers, const Kernel* original) GLU_NG_INLINE_LAMBDA {
    // A copy stays in registers. One made by the caller would wait for its members to be stored.
    const Kernel copy = *original;
    return copy(simd::Vector<std::uint32_t, decltype(registers)::bytes / 4>{});
  };
  return simd::dispatch(call, &kernel);
}

template <class V>
inline constexpr std::size_t lanes_of = sizeof(V) / sizeof(V{}[0]);

inline std::size_t lane_count() {
  return with_words([](auto words) GLU_NG_INLINE_LAMBDA { return lanes_of<decltype(words)>; });
}

// As many Ts as V has lanes.
template <class T, class V>
using Like = simd::Vector<T, lanes_of<V>>;

template <class V>
GLU_NG_INLINE V load_as(const void* source) {
  V vector;
  std::memcpy(&vector, source, sizeof vector);
  return vector;
}

// Converts values. Floats are truncated, and must fit.
template <class T, class V>
GLU_NG_INLINE Like<T, V> to(const V& vector) {
  return __builtin_convertvector(vector, Like<T, V>);
}

// Reads the same bits as another type.
template <class T, class V>
GLU_NG_INLINE simd::Vector<T, sizeof(V) / sizeof(T)> bits_as(const V& vector) {
  return reinterpret_cast<simd::Vector<T, sizeof(V) / sizeof(T)>>(vector);
}

// For doubles, convert a splat of floats: GCC builds a vector wider than a register on the stack.
template <class V, class T>
GLU_NG_INLINE V splat(T value) {
  return value - V{};
}

// These two turn a NaN into the limit.
template <class V, class T>
GLU_NG_INLINE V at_least(const V& vector, T limit) {
  const V limits = splat<V>(limit);
  return vector > limits ? vector : limits;
}

template <class V, class T>
GLU_NG_INLINE V at_most(const V& vector, T limit) {
  const V limits = splat<V>(limit);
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

template <class V, std::size_t... i>
GLU_NG_INLINE V low_half_between_zeros(const V& vector, std::index_sequence<i...> /*lanes*/) {
  return __builtin_shufflevector(vector, V{}, (i / 2 + i % 2 * sizeof...(i))...);
}

// Loads elements of 8 or 16 bits, one into each word. GCC makes poor code of a plain conversion.
template <class Words, class Element>
GLU_NG_INLINE Words load_widened(const void* from) {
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

}  // namespace glung::image
