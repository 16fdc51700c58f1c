// Vector code is written once, with the compiler's vector extensions, and compiled for AVX2 and
// for a 128-bit baseline (SSE2 or NEON). dispatch() picks one at run time.
#pragma once

#include <cstddef>
#include <cstring>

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

template <std::size_t lanes, class T>
GLU_NG_INLINE Vector<T, lanes> load(const T* source) {
  Vector<T, lanes> vector;
  std::memcpy(&vector, source, sizeof vector);
  return vector;
}

template <class V>
GLU_NG_INLINE void store(void* target, const V& vector) {
  std::memcpy(target, &vector, sizeof vector);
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
