// Plain queries of GL's state.
#pragma once

#include <array>
#include <bit>

#include "gl/api.hpp"
#include "matrix/matrix.hpp"

namespace glung::gl {

inline bool has_context() {
  return GL(glGetString)(GL_VERSION) != nullptr;
}

inline GLenum take_error() {
  return GL(glGetError)();
}

// Zero with no context.
inline GLint integer(GLenum name) {
  GLint value = 0;
  GL(glGetIntegerv)(name, &value);
  return value;
}

inline Viewport viewport(Viewport without_context = {}) {
  auto values = std::bit_cast<std::array<GLint, 4>>(without_context);
  GL(glGetIntegerv)(GL_VIEWPORT, values.data());
  return std::bit_cast<Viewport>(values);
}

inline void get(GLenum name, float* values) {
  GL(glGetFloatv)(name, values);
}

struct Queries {
  void (*floats)(GLenum, GLfloat*);
  void (*integers)(GLenum, GLint*);
};

// What glGetDoublev would give, by the two queries that ES has.
void get_doubles_from_es(GLenum name, double* values, Queries queries);

// Works on ES too. There it may throw std::bad_alloc.
void get(GLenum name, double* values);

inline Matrix4f current_matrix(GLenum name) {
  Matrix4f m;
  get(name, m.entries.data());
  return m;
}

}  // namespace glung::gl
