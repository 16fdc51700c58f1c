// The calls that read a context's state, or else GL's.
#include <cmath>

#include "gl/state.hpp"
#include "matrix/transform.hpp"
#include "pipeline/context.hpp"

using namespace glung;
using pipeline::Context;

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
  const auto& [position, n, t, rgba] = context.canvas.builder().current;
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
    case GL_MATRIX_MODE: return list(GL_MODELVIEW + context.mode);
    case GL_CURRENT_NORMAL: return list(n.x, n.y, n.z);
    case GL_CURRENT_TEXTURE_COORDS: return list(t.x, t.y, 0, 1);
    case GL_CURRENT_COLOR: return list(rgba[0], rgba[1], rgba[2], rgba[3]);
    default: return false;
  }
}

template <class T>
void get(GLenum name, T* values) {
  if (values == nullptr) return;
  Context* const context = pipeline::with_own_state();
  if (context != nullptr && (context->refuses_call() || answer(*context, name, values))) return;
  try {
    gl::get(name, values);
  } catch (const std::bad_alloc&) {
    if (context != nullptr) context->raise(pipeline::Error::out_of_memory);
  }
}

template <class Write>
[[gnu::noinline]] void derive_from_gl(Write write, float* out) {
  const Matrix4f modelview = gl::current_matrix(GL_MODELVIEW_MATRIX);
  const Matrix4f projection = gl::current_matrix(GL_PROJECTION_MATRIX);
  simd::dispatch(write, out, &modelview, &projection);
}

// Runs a kernel on the context's matrices, or else GL's.
template <class Write>
void derive(Write write, float* out) {
  if (out == nullptr) return;
  const Context* const context = pipeline::with_own_state();
  if (context == nullptr) return derive_from_gl(write, out);
  simd::dispatch(write, out, &context->stacks[Context::modelview].top(),
                 &context->stacks[Context::projection].top());
}

constexpr auto write_product =
    []<class R>(R /*registers*/, float* out, const Matrix4f* modelview, const Matrix4f* projection)
        GLU_NG_INLINE_LAMBDA { matrix::product<R>(*projection, *modelview).write(out); };

// For a matrix that is singular, or whose determinant a float cannot hold.
[[gnu::noinline]] void write_extreme_normal(float* out, const Matrix4f& modelview) {
  const auto [cofactors, determinant] = matrix::cofactors_3x3(modelview.as<double>());
  const double factor = determinant == 0 ? 1 : 1 / determinant;
  for (int i = 0; i < 9; ++i) out[i] = static_cast<float>(cofactors[i / 3][i % 3] * factor);
}

constexpr auto write_normal = [](auto /*registers*/, float* out, const Matrix4f* modelview,
                                 const Matrix4f* /*projection*/) GLU_NG_INLINE_LAMBDA {
  const auto [cofactors, determinant] = matrix::cofactors_3x3(*modelview);
  if (!std::isnormal(determinant * determinant)) return write_extreme_normal(out, *modelview);
  const float factor = 1 / determinant;
  // Each store's fourth lane is overwritten by the next.
  simd::store(out, cofactors[0] * factor);
  simd::store(out + 3, cofactors[1] * factor);
  for (int r = 0; r < 3; ++r) out[6 + r] = (cofactors[2] * factor)[r];
};

}  // namespace

void GLAPIENTRY gluxGetFloatv(GLenum name, GLfloat* values) {
  get(name, values);
}

void GLAPIENTRY gluxGetDoublev(GLenum name, GLdouble* values) {
  get(name, values);
}

void GLAPIENTRY gluxGetModelViewProjectionMatrix(GLfloat m[16]) {
  derive(write_product, m);
}

void GLAPIENTRY gluxGetNormalMatrix(GLfloat m[9]) {
  derive(write_normal, m);
}
