// The stand-in for the fixed pipeline, and the one that is current on this thread.
#pragma once

#include <array>

#include "gl/api.hpp"
#include "matrix/stack.hpp"
#include "pipeline/canvas.hpp"

#include <GL/glux.h>

struct GLUXcontext {
  using Error = glung::pipeline::Error;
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
  glung::pipeline::Canvas canvas;
};

namespace glung::pipeline {

using Context = GLUXcontext;

// Null if none is current.
inline Context*& current() {
  static constinit thread_local Context* context = nullptr;
  return context;
}

}  // namespace glung::pipeline
