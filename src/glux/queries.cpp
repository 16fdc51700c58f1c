// The calls that read a context's state, or else GL's.
#include <span>

#include "gl/state.hpp"
#include "glux/context.hpp"
#include "matrix/transform.hpp"

using namespace glung;
using glux::Context;

namespace {

// False if the context has no such state.
template <class T>
GLU_NG_INLINE bool answer(Context& context, GLenum name, T* values) {
  const auto list = [&](auto... items) {
    ((*values++ = static_cast<T>(items)), ...);
    return true;
  };
  const auto whole = [&](const Matrix4f& m) {
    m.write(values);
    return true;
  };
  // GL names the three stacks by consecutive values.
  const auto stack = [&](GLenum first) -> auto& {
    return context.stacks[name - first];
  };
  const auto& [position, n, t, rgba] = context.canvas.pen().current;
  switch (name) {
    case GL_MODELVIEW_MATRIX:
    case GL_PROJECTION_MATRIX:
    case GL_TEXTURE_MATRIX: return whole(stack(GL_MODELVIEW_MATRIX).top());
    case GL_TRANSPOSE_MODELVIEW_MATRIX:
    case GL_TRANSPOSE_PROJECTION_MATRIX:
    case GL_TRANSPOSE_TEXTURE_MATRIX:
      return whole(stack(GL_TRANSPOSE_MODELVIEW_MATRIX).top().transposed());
    case GL_MODELVIEW_STACK_DEPTH:
    case GL_PROJECTION_STACK_DEPTH:
    case GL_TEXTURE_STACK_DEPTH: return list(stack(GL_MODELVIEW_STACK_DEPTH).depth());
    case GL_MAX_MODELVIEW_STACK_DEPTH: return list(context.stacks[Context::modelview].max_depth());
    case GL_MAX_PROJECTION_STACK_DEPTH:
      return list(context.stacks[Context::projection].max_depth());
    case GL_MAX_TEXTURE_STACK_DEPTH: return list(context.stacks[Context::texture].max_depth());
    case GL_MATRIX_MODE: return list(GL_MODELVIEW + (context.stack - context.stacks.data()));
    case GL_CURRENT_NORMAL: return list(n.x, n.y, n.z);
    case GL_CURRENT_TEXTURE_COORDS: return list(t.x, t.y, 0, 1);
    case GL_CURRENT_COLOR: return list(rgba[0], rgba[1], rgba[2], rgba[3]);
    default: return false;
  }
}

template <class T>
void get(GLenum name, T* values) {
  if (values == nullptr) return;
  Context* const context = glux::current();
  if (context != nullptr && (context->refuses_call() || answer(*context, name, values))) return;
  gl::get(name, values);
}

// Calls use(modelview, projection) with the context's matrices, or else GL's.
template <class Use>
void with_matrices(Use use) {
  if (const Context* const context = glux::current()) {
    return use(context->stacks[Context::modelview].top(),
               context->stacks[Context::projection].top());
  }
  Matrix4f modelview, projection;
  gl::get(GL_MODELVIEW_MATRIX, modelview.entries.data());
  gl::get(GL_PROJECTION_MATRIX, projection.entries.data());
  use(modelview, projection);
}

}  // namespace

void GLAPIENTRY gluxGetFloatv(GLenum name, GLfloat* values) {
  get(name, values);
}

void GLAPIENTRY gluxGetDoublev(GLenum name, GLdouble* values) {
  get(name, values);
}

void GLAPIENTRY gluxGetModelViewProjectionMatrix(GLfloat m[16]) {
  if (m == nullptr) return;
  with_matrices([m](const Matrix4f& modelview, const Matrix4f& projection) {
    matrix::product(projection, modelview).write(m);
  });
}

void GLAPIENTRY gluxGetNormalMatrix(GLfloat m[9]) {
  if (m == nullptr) return;
  with_matrices([m](const Matrix4f& modelview, const Matrix4f& /*projection*/) {
    const std::span<float, 9> out(m, 9);
    if (!matrix::write_normal_matrix(out, modelview))
      matrix::write_normal_matrix(out, modelview.as<double>());
  });
}
