#pragma once

#ifdef __SSE2_MATH__
#include <xmmintrin.h>

#include <array>
#else
#include <cfenv>
#endif

namespace glung {

// While it lives, floating-point errors neither trap nor leave a flag. Programs in Free Pascal and
// Delphi run with traps on, and must survive arithmetic that we do and Mesa does not.
class HeldFloatErrors {
 public:
  HeldFloatErrors(const HeldFloatErrors&) = delete;
  HeldFloatErrors& operator=(const HeldFloatErrors&) = delete;

#ifdef __SSE2_MATH__
  // MinGW's feholdexcept() leaves SSE's traps on, so on x86 this sets the registers itself.
  HeldFloatErrors() {
    _mm_setcsr(sse_ | _MM_MASK_MASK);
    if constexpr (uses_x87) asm volatile("fnstenv %0" : "=m"(x87_));  // which also masks its traps
  }
  ~HeldFloatErrors() {
    if constexpr (uses_x87) asm volatile("fldenv %0" : : "m"(x87_));
    _mm_setcsr(sse_);
  }

 private:
  // The C library of 32-bit x86 computes there.
  static constexpr bool uses_x87 = sizeof(void*) == 4;

  unsigned sse_ = _mm_getcsr();
  std::array<unsigned, 7> x87_{};
#else
  HeldFloatErrors() {
    std::feholdexcept(&callers_);
  }
  ~HeldFloatErrors() {
    std::fesetenv(&callers_);
  }

 private:
  std::fenv_t callers_;
#endif
};

}  // namespace glung
