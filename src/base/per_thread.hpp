// Thread-local storage costs a call in a shared library, as much as a matrix operation, and GCC
// repeats that call rather than keep the address. The main thread, where most programs draw, is
// spared it by a plain variable. That is safe because no later thread takes over its identity.
#pragma once

#include "base/simd.hpp"

namespace glung {

// The main thread's thread pointer; null if another thread loaded the library.
extern void* main_thread;

// One T for each thread, which starts as T{}. Each use in the library has a type of its own.
template <class T>
class PerThread {
 public:
  GLU_NG_INLINE static T& get() {
#ifdef __linux__
    if (main_thread == __builtin_thread_pointer()) [[likely]] {
      return of_main_thread_;
    }
#endif
    return of_other_thread();
  }

 private:
  [[gnu::noinline]] static T& of_other_thread() {
    static constinit thread_local T value = {};
    return value;
  }

  static inline constinit T of_main_thread_ = {};
};

}  // namespace glung
