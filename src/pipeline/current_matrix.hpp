// The current matrix: that of this thread's context, or else GL's.
#pragma once

#include <optional>

#include "gl/current_matrix.hpp"
#include "matrix/transform.hpp"
#include "pipeline/context.hpp"

namespace glung::pipeline {

// gl::CurrentMatrix on a context's stacks. Like Mesa, it rounds every argument to float first.
class ContextMatrix {
 public:
  explicit ContextMatrix(Context& context) : context_(context) {}

  void choose(GLenum mode) const {
    if (mode < GL_MODELVIEW || mode > GL_TEXTURE) return context_.raise(Error::invalid_enum);
    if (context_.canvas.is_capturing()) {
      if (mode != GL_MODELVIEW) context_.raise(Error::invalid_operation);
      return;
    }
    context_.mode = static_cast<Context::Mode>(mode - GL_MODELVIEW);
    context_.stack = &context_.stacks[context_.mode];
  }
  void push() const {
    if (!context_.stack->push()) context_.raise(Error::stack_overflow);
  }
  void pop() const {
    if (!context_.stack->pop()) context_.raise(Error::stack_underflow);
  }
  void load_identity() const { load(Matrix4f()); }

  template <class T>
  GLU_NG_INLINE void load(const Matrix4<T>& m) const {
    // A mesh holds only placements relative to the matrix under which it is drawn.
    if (context_.canvas.is_capturing()) return context_.raise(Error::invalid_operation);
    top() = m.template as<float>();
  }
  template <class T>
  GLU_NG_INLINE void multiply(const Matrix4<T>& m) const {
    top() = matrix::product(top(), m.template as<float>());
  }
  // A matrix that lies in memory repays the jump to the widest registers.
  template <Order order, class T>
  void multiply(Stored<order, T> stored) const {
    const auto kernel = []<class R>(R, Matrix4f* m, Stored<order, T> by) GLU_NG_INLINE_LAMBDA {
      *m = matrix::product<R>(*m, by.read().template as<float>());
    };
    simd::dispatch(kernel, &top(), stored);
  }
  template <class T>
  void translate(Vec3<T> by) const {
    matrix::translate(top(), by.template as<float>());
  }
  template <class T>
  GLU_NG_INLINE void rotate(T degrees, Vec3<T> axis) const {
    matrix::rotate(top(), static_cast<float>(degrees), axis.template as<float>());
  }
  template <class T>
  void scale(Vec3<T> by) const {
    matrix::scale(top(), by.template as<float>());
  }
  void ortho(const matrix::Planes<double>& p) const { project(matrix::ortho(p.as<float>())); }
  void frustum(const matrix::Planes<double>& p) const { project(matrix::frustum(p.as<float>())); }

 private:
  Matrix4f& top() const { return context_.stack->top(); }

  GLU_NG_INLINE void project(const std::optional<Matrix4f>& m) const {
    m ? multiply(*m) : context_.raise(Error::invalid_value);
  }

  Context& context_;
};

// Calls edit(ContextMatrix) or edit(gl::CurrentMatrix).
template <class Edit>
GLU_NG_INLINE void edit_matrix(Edit edit) {
  Context* const context = current();
  if (context == nullptr) return edit(gl::CurrentMatrix());
  if (!context->refuses_change()) edit(ContextMatrix(*context));
}

}  // namespace glung::pipeline
