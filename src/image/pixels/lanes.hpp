// Vectors of 32-bit lanes, as wide as the registers in use.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "base/simd.hpp"

namespace glung::image {

using simd::bits_as, simd::lanes_of, simd::Like, simd::load_as, simd::max_lanes, simd::splat,
    simd::to;

// Calls kernel(Words{}), compiled for the widest vector of 32-bit words that this CPU has.
template <class Kernel>
auto with_words(const Kernel& kernel) {
  const auto call = [](auto registers, const Kernel* original) GLU_NG_INLINE_LAMBDA {
    // The compiler keeps a local copy in registers. It would reload the original after each store.
    const Kernel copy = *original;
    return copy(simd::Vector<std::uint32_t, decltype(registers)::bytes / 4>{});
  };
  return simd::dispatch(call, &kernel);
}

inline std::size_t lane_count() {
  return with_words([](auto words) GLU_NG_INLINE_LAMBDA { return lanes_of<decltype(words)>; });
}

// Added to a positive float that is then truncated, the float just below a half rounds as Mesa's
// 0.5 in double precision does. A true half would carry 0.49999997 up to 1.
inline constexpr float almost_half = 0.5F - 0x1p-25F;

// Hides a constant from GCC, which makes a minimum or maximum of floats one instruction only if
// both are variables.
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

}  // namespace glung::image
