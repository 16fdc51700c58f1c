// Plain queries of GL's state.
#pragma once

#include "gl/api.hpp"

namespace glung::gl {

inline bool has_context() {
  return GL(glGetString)(GL_VERSION) != nullptr;
}

inline GLenum take_error() {
  return GL(glGetError)();
}

inline void get(GLenum name, float* values) {
  GL(glGetFloatv)(name, values);
}

inline void get(GLenum name, double* values) {
  GL(glGetDoublev)(name, values);
}

}  // namespace glung::gl
