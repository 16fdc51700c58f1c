// Vectors of 32-bit lanes, as wide as the registers in use.
#pragma once

#include <cstddef>
#include <cstdint>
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

}  // namespace glung::image
