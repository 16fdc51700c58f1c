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

// Thread-local storage costs a call in a shared library, which a program without contexts is
// spared by the count.
inline constinit std::atomic<int> context_count = 0;
inline constinit thread_local Context* thread_context = nullptr;

// Null if none is current.
inline Context* current() {
  if (context_count.load(std::memory_order_relaxed) == 0) return nullptr;
  return thread_context;
}

}  // namespace glung::glux
