#include "pipeline/context.hpp"

#include "gl/state.hpp"
#include "matrix/transform.hpp"

using namespace glung;

bool GLUXcontext::begin_capture() {
  if (refuses_change()) return false;
  const Error refusal = canvas.begin_capture();
  raise(refusal);
  if (refusal == Error::none) stack = &canvas.placements;
  return refusal == Error::none;
}

bool GLUXcontext::end_capture(mesh::Recording& captured) {
  if (refuses_call()) return false;
  // A mesh cannot leave a matrix on the stack.
  if (canvas.placements.depth() > 1) raise(Error::invalid_operation);
  const Error failure = canvas.end_capture(captured);
  raise(failure);
  stack = &stacks[mode];
  return failure == Error::none;
}

Matrix4f GLUXcontext::matrix_in_effect(Mode which) const {
  const Matrix4f outer =
      is_for_one_mesh ? gl::current_matrix(GL_MODELVIEW_MATRIX + which) : stacks[which].top();
  const Matrix4f& placement = canvas.placements.top();
  const bool is_placed = which == modelview && placement.entries != Matrix4f().entries;
  return is_placed ? matrix::product(outer, placement) : outer;
}
