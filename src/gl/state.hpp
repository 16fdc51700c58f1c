// Plain queries of GL's state.
#pragma once

#include <array>

#include "gl/api.hpp"
#include "matrix/matrix.hpp"

namespace glung::gl {

inline bool has_context() {
  return GL(glGetString)(GL_VERSION) != nullptr;
}

inline GLenum take_error() {
  return GL(glGetError)();
}

// Empty if there is no context.
inline Viewport viewport() {
  std::array<GLint, 4> values = {};
  GL(glGetIntegerv)(GL_VIEWPORT, values.data());
  return {values[0], values[1], values[2], values[3]};
}

inline void get(GLenum name, float* values) {
  GL(glGetFloatv)(name, values);
}

inline void get(GLenum name, double* values) {
  GL(glGetDoublev)(name, values);
}

}  // namespace glung::gl
