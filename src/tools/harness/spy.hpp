// Sees the GL calls of any GLU. The program itself defines the functions that a GLU may call, so
// that libraries bind to it; each logs its call and passes it on to the real GL.
#pragma once

#include <string_view>
#include <utility>

#include "tools/harness/opengl.hpp"
#include "tools/harness/trace.hpp"

namespace glung::harness {

// Logs this thread's GL calls into the trace for as long as it lives.
class Spy {
 public:
  explicit Spy(Trace& trace) : outer_(std::exchange(trace_, &trace)) {}
  ~Spy() { trace_ = outer_; }
  Spy(const Spy&) = delete;
  Spy& operator=(const Spy&) = delete;

  // Set while a library is timed, since logging costs more than most of its calls.
  static inline thread_local bool muted = false;

  static bool is_watching() { return trace_ != nullptr && !muted; }

  template <class... Values>
  static void see(std::string_view name, const Values&... values) {
    if (is_watching()) log(*trace_, name, values...);
  }

  static void* real_address(const char* name);

 private:
  static inline thread_local Trace* trace_ = nullptr;
  Trace* outer_;
};

}  // namespace glung::harness

// Defines a GL function that logs the values given last. These are worked out only for a Spy.
#define GL_SPY(name, parameters, arguments, ...)                                            \
  extern "C" void name parameters {                                                         \
    using glung::harness::Spy;                                                              \
    static const auto real = reinterpret_cast<decltype(&(name))>(Spy::real_address(#name)); \
    if (Spy::is_watching()) Spy::see(#name __VA_OPT__(, ) __VA_ARGS__);                     \
    real arguments;                                                                         \
  }
