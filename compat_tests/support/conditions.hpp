// Conditions under which programs call GLU: floating-point traps, and small stacks.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <cfenv>
#include <functional>
#include <vector>

#include "support/differential.hpp"

namespace glung::test {

// Which of the exceptions that Free Pascal and Delphi programs trap the work raises.
inline int trapped_flags(const std::function<void()>& work) {
  std::feclearexcept(FE_ALL_EXCEPT);
  work();
  return std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
}

// Checks that a seeded case which would run on Mesa's GLU with traps on would run on ours.
template <harness::Family F>
void check_traps_against_mesa(int cases) {
  const harness::Context context;
  int clean = 0;
  for (int index = 0; index < scaled(cases); ++index) {
    harness::Random random(1, index);
    const auto job = F::generate(random);
    if (!mesa_survives<F>(job) || trapped_flags([&] { F::perform(job, mesa()); }) != 0) continue;
    ++clean;
    INFO(F::name << ", case " << index);
    CHECK(trapped_flags([&] { F::perform(job, ours()); }) == 0);
  }
  CHECK(clean > scaled(cases) / 2);
}

// The most stack that a call may use for itself, apart from GL and the callbacks.
constexpr std::size_t stack_allowance = 8192;

// Sanitizers pad every frame, so sizes mean nothing under them.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool stack_is_measurable = false;
#else
constexpr bool stack_is_measurable = true;
#endif

// How many bytes the work uses of a fibre's stack, which is filled with a pattern beforehand.
inline std::size_t stack_used(const std::function<void()>& work) {
  constexpr char pattern = 0x5a;
  static thread_local const std::function<void()>* running;
  std::vector<char> stack(std::size_t{1} << 20, pattern);
  ucontext_t caller, fibre;
  getcontext(&fibre);
  fibre.uc_stack.ss_sp = stack.data();
  fibre.uc_stack.ss_size = stack.size();
  fibre.uc_link = &caller;
  running = &work;
  makecontext(
      &fibre, [] { (*running)(); }, 0);
  swapcontext(&caller, &fibre);
  return stack.end() - std::ranges::find_if(stack, [](char byte) { return byte != pattern; });
}

}  // namespace glung::test
