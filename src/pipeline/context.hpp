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

  // The same for a call that may change how the gathered primitives would be drawn. It draws them.
  bool refuses_change() {
    if (refuses_call()) return true;
    if (canvas.has_gathered()) [[unlikely]] {
      raise(canvas.flush());
    }
    return false;
  }

  // Each returns whether it succeeded.
  bool begin_capture();
  bool end_capture(glung::mesh::Recording& captured);

  // What would transform a vertex that is given now, if a mesh that holds it were drawn at once.
  glung::Matrix4f matrix_in_effect(Mode which) const;

  std::array<Stack, 3> stacks = {Stack(), Stack(), Stack(10)};
  Mode mode = modelview;
  Stack* stack = &stacks[modelview];  // During a capture it is the canvas's.
  // gluxBeginMesh made it, as none was current. The matrices around the mesh are then GL's.
  bool is_for_one_mesh = false;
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

// The same, but null also for a context that only collects a mesh, while the state is GL's.
inline Context* with_own_state() {
  Context* const context = current();
  return context != nullptr && !context->is_for_one_mesh ? context : nullptr;
}

// This thread's first error, among those that have no context to hold them.
inline Error& error_without_context() {
  static constinit thread_local Error error = Error::none;
  return error;
}

inline void raise_without_context(Error raised) {
  if (error_without_context() == Error::none) error_without_context() = raised;
}

}  // namespace glung::pipeline
