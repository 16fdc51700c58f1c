// The matrix stacks, and the clip planes that pass through them.
#include "camera/precise.hpp"
#include "legacy/draw/vertex_stage.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

matrix::Stack& chosen_stack(Context& c) {
  if (c.matrix_mode == GL_MODELVIEW) return c.modelview_stack;
  if (c.matrix_mode == GL_PROJECTION) return c.projection_stack;
  // A unit that only shaders use has no stack, and its matrices go nowhere.
  static thread_local matrix::Stack nowhere;
  return c.unit() != nullptr ? c.texture_stacks[c.active_unit] : nowhere;
}

Matrix4f& top(Context& c) {
  return chosen_stack(c).top();
}

void project(Context& c, const std::optional<Matrix4f>& m) {
  m ? mult_matrix(c, *m) : c.raise(GL_INVALID_VALUE);
}

}  // namespace

void matrix_mode(Context& c, GLenum mode) {
  if (mode == GL_COLOR) return c.refuse("the colour matrix");
  Field::choice<GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE>(c.matrix_mode).set(c, values_of(mode));
}

void push_matrix(Context& c) {
  if (!chosen_stack(c).push()) c.raise(GL_STACK_OVERFLOW);
}

void pop_matrix(Context& c) {
  if (!chosen_stack(c).pop()) c.raise(GL_STACK_UNDERFLOW);
}

void load_identity(Context& c) {
  top(c) = Matrix4f();
}

void load_matrix(Context& c, const Matrix4f& m) {
  top(c) = m;
}

void mult_matrix(Context& c, const Matrix4f& m) {
  top(c) = matrix::product(top(c), m);
}

void translatef(Context& c, GLfloat x, GLfloat y, GLfloat z) {
  matrix::translate(top(c), Vec3f{x, y, z});
}

void rotatef(Context& c, GLfloat degrees, GLfloat x, GLfloat y, GLfloat z) {
  matrix::rotate(top(c), degrees, Vec3f{x, y, z});
}

void scalef(Context& c, GLfloat x, GLfloat y, GLfloat z) {
  matrix::scale(top(c), Vec3f{x, y, z});
}

void frustum(Context& c, GLdouble left, GLdouble right, GLdouble bottom, GLdouble upper,
             GLdouble z_near, GLdouble z_far) {
  project(c, matrix::frustum(
                 matrix::Planes<double>{left, right, bottom, upper, z_near, z_far}.as<float>()));
}

void ortho(Context& c, GLdouble left, GLdouble right, GLdouble bottom, GLdouble upper,
           GLdouble z_near, GLdouble z_far) {
  project(c, matrix::ortho(
                 matrix::Planes<double>{left, right, bottom, upper, z_near, z_far}.as<float>()));
}

Float4 eye_plane(const Context& c, Float4 plane) {
  const Matrix4d inverse = camera::inverse(c.modelview().as<double>()).value_or(Matrix4d());
  return times(inverse.transposed().as<float>(), plane);
}

void clip_plane(Context& c, GLenum plane, const GLdouble* equation) {
  const auto index = index_among(plane, GL_CLIP_PLANE0, clip_plane_count);
  if (!index) return c.raise(GL_INVALID_ENUM);
  c.clip_planes[*index] = eye_plane(c, values_of(GL_EYE_PLANE, equation).numbers);
}

void get_clip_plane(Context& c, GLenum plane, GLdouble* equation) {
  const auto index = index_among(plane, GL_CLIP_PLANE0, clip_plane_count);
  deliver((index ? Field::vector(c.clip_planes[*index]) : Field()).get(c), equation);
}

}  // namespace glung::legacy
