// The stand-in for the fixed pipeline, and the one that is current on this thread.
#pragma once

#include <array>
#include <atomic>

#include "gl/api.hpp"
#include "glux/canvas.hpp"
#include "matrix/stack.hpp"

#include <GL/glux.h>

struct GLUXcontext {
  using Error = glung::glux::Error;
  using Stack = glung::matrix::Stack;

  // In the order of GL's modes, which start at GL_MODELVIEW.
  enum Mode { modelview, projection, texture };

  // As in GL, the first error stays until it is read.
  void raise(Error raised) {
    if (error == Error::none) error = raised;
  }

  // Most calls are errors between gluxBegin and gluxEnd.
  bool refuses_call() {
    if (canvas.is_in_primitive()) [[unlikely]] {
      raise(Error::invalid_operation);
    }
    return canvas.is_in_primitive();
  }

  std::array<Stack, 3> stacks = {Stack(), Stack(), Stack(10)};
  Stack* stack = &stacks[modelview];
  Error error = Error::none;
  glung::glux::Canvas canvas;
};

namespace glung::glux {

using Context = GLUXcontext;

// Thread-local storage costs a call in a shared library, as much as a matrix operation. The main
// thread is spared it by a copy, which is safe because no later thread takes over its identity. A
// program without contexts is spared it by the count.
inline constinit std::atomic<int> context_count = 0;
inline constinit thread_local Context* thread_context = nullptr;
inline constinit std::atomic<void*> main_thread = nullptr;
inline constinit Context* main_thread_context = nullptr;

// Null if none is current.
inline Context* current() {
#ifdef __linux__
  if (main_thread.load(std::memory_order_relaxed) == __builtin_thread_pointer()) [[likely]] {
    return main_thread_context;
  }
#endif
  return context_count.load(std::memory_order_relaxed) == 0 ? nullptr : thread_context;
}

// The same, laid out for GLU's own calls, most of whose callers never make a context.
inline Context* seldom_current() {
  if (context_count.load(std::memory_order_relaxed) == 0) [[likely]] {
    return nullptr;
  }
  return current();
}

}  // namespace glung::glux
