// Vector code is written once, with the compiler's vector extensions, and compiled for AVX2 and
// for a 128-bit baseline (SSE2 or NEON). dispatch() picks one at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

// Code only gets the wider instructions by being inlined into dispatch(), so every function and
// lambda that handles vectors carries one of these.
#define GLU_NG_INLINE [[gnu::always_inline]] inline
#define GLU_NG_INLINE_LAMBDA __attribute__((always_inline))

namespace glung::simd {

template <class T, std::size_t lanes>
struct VectorOf {
  typedef T Type __attribute__((vector_size(sizeof(T) * lanes)));
};

template <class T, std::size_t lanes>
using Vector = typename VectorOf<T, lanes>::Type;

using Float4 = Vector<float, 4>;

// The most lanes of 32 bits that a register has.
inline constexpr std::size_t max_lanes = 8;

template <class V>
inline constexpr std::size_t lanes_of = sizeof(V) / sizeof(V{}[0]);

// As many Ts as V has lanes.
template <class T, class V>
using Like = Vector<T, lanes_of<V>>;

// Loads and stores need no alignment.
template <class V>
GLU_NG_INLINE V load_as(const void* source) {
  V vector;
  std::memcpy(&vector, source, sizeof vector);
  return vector;
}

template <std::size_t lanes, class T>
GLU_NG_INLINE Vector<T, lanes> load(const T* source) {
  return load_as<Vector<T, lanes>>(source);
}

template <class V>
GLU_NG_INLINE void store(void* target, const V& vector) {
  std::memcpy(target, &vector, sizeof vector);
}

// Converts each lane's value. Floats are truncated, and must fit.
template <class T, class V>
GLU_NG_INLINE Like<T, V> to(const V& vector) {
  return __builtin_convertvector(vector, Like<T, V>);
}

// Reads the same bits as lanes of another type.
template <class T, class V>
GLU_NG_INLINE Vector<T, sizeof(V) / sizeof(T)> bits_as(const V& vector) {
  return reinterpret_cast<Vector<T, sizeof(V) / sizeof(T)>>(vector);
}

// Eight lanes from two vectors of four, and back.
template <class V>
GLU_NG_INLINE auto joined(const V& low, const V& high) {
  return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

template <int first, class V>
GLU_NG_INLINE auto four_lanes(const V& vector) {
  return __builtin_shufflevector(vector, vector, first, first + 1, first + 2, first + 3);
}

// The value in each of four or eight lanes. Without the shuffle GCC sets eight lanes one by one.
template <class V, class T>
GLU_NG_INLINE V splat(T value) {
  const Vector<std::remove_cvref_t<decltype(V{}[0])>, 4> first = {value};
  if constexpr (lanes_of<V> == 4) {
    return __builtin_shufflevector(first, first, 0, 0, 0, 0);
  } else {
    return __builtin_shufflevector(first, first, 0, 0, 0, 0, 0, 0, 0, 0);
  }
}

// Whether any lane is not zero, as where a comparison holds.
template <class Mask>
GLU_NG_INLINE bool any_lane(const Mask& mask) {
  const auto bits = bits_as<std::uint64_t>(mask);
  if constexpr (sizeof mask == 32) {
    return any_lane(__builtin_shufflevector(bits, bits, 0, 1) |
                    __builtin_shufflevector(bits, bits, 2, 3));
  } else {
    return (bits[0] | bits[1]) != 0;
  }
}

// Picks lanes from a (0 to 3) and b (4 to 7). With eight lanes, it does so in each half.
template <int i, int j, int k, int l, class V>
GLU_NG_INLINE V shuffle_fours(const V& a, const V& b) {
  if constexpr (lanes_of<V> == 4) {
    return __builtin_shufflevector(a, b, i, j, k, l);
  } else {
    constexpr int p = i + i / 4 * 4, q = j + j / 4 * 4, r = k + k / 4 * 4, s = l + l / 4 * 4;
    return __builtin_shufflevector(a, b, p, q, r, s, p + 4, q + 4, r + 4, s + 4);
  }
}

// Transposes four vectors of four lanes. With eight lanes, it does so in each half.
template <class V>
GLU_NG_INLINE void transpose(V& a, V& b, V& c, V& d) {
  const V ab_low = shuffle_fours<0, 4, 1, 5>(a, b), ab_high = shuffle_fours<2, 6, 3, 7>(a, b);
  const V cd_low = shuffle_fours<0, 4, 1, 5>(c, d), cd_high = shuffle_fours<2, 6, 3, 7>(c, d);
  a = shuffle_fours<0, 1, 4, 5>(ab_low, cd_low);
  b = shuffle_fours<2, 3, 6, 7>(ab_low, cd_low);
  c = shuffle_fours<0, 1, 4, 5>(ab_high, cd_high);
  d = shuffle_fours<2, 3, 6, 7>(ab_high, cd_high);
}

// Transposes, and stores lane i of all four vectors at place(i).
template <class V, class Place>
GLU_NG_INLINE void store_transposed(V a, V b, V c, V d, const Place& place) {
  transpose(a, b, c, d);
  const auto put = [&](int lane, const V& vector) GLU_NG_INLINE_LAMBDA {
    store(place(lane), four_lanes<0>(vector));
    if constexpr (lanes_of<V> == 8) store(place(lane + 4), four_lanes<4>(vector));
  };
  put(0, a);
  put(1, b);
  put(2, c);
  put(3, d);
}

// Tells a kernel the size of the registers that it is compiled for.
template <std::size_t size>
struct Registers {
  static constexpr std::size_t bytes = size;
};

#if defined(__x86_64__) || defined(__i386__)
// Set at load time. GLU_NG_SIMD=baseline in the environment clears it.
extern const bool use_avx2;

template <class Kernel, class... Args>
[[gnu::target("avx2"), gnu::noinline]] auto run_avx2(Kernel kernel, Args... args) {
  return kernel(Registers<32>{}, args...);
}
#endif

template <class Kernel, class... Args>
[[gnu::noinline]] auto run_baseline(Kernel kernel, Args... args) {
  return kernel(Registers<16>{}, args...);
}

// Calls kernel(Registers<N>{}, args...), compiled for the best instructions that this CPU has.
template <class Kernel, class... Args>
auto dispatch(Kernel kernel, Args... args) {
#if defined(__x86_64__) || defined(__i386__)
  if (use_avx2) return run_avx2(kernel, args...);
#endif
  return run_baseline(kernel, args...);
}

}  // namespace glung::simd
