#pragma once

#include <cmath>

#include "base/vec.hpp"
#include "gl/api.hpp"
#include "matrix/transform.hpp"

namespace glung::gl {

// GL's current matrix. Each operation is one GL call, in the precision of its argument.
struct CurrentMatrix {
  static void choose(GLenum mode) { GL(glMatrixMode)(mode); }
  static void push() { GL(glPushMatrix)(); }
  static void pop() { GL(glPopMatrix)(); }
  static void load_identity() { GL(glLoadIdentity)(); }
  static void load(const Matrix4f& m) { GL(glLoadMatrixf)(m.entries.data()); }
  static void load(const Matrix4d& m) { GL(glLoadMatrixd)(m.entries.data()); }
  static void multiply(const Matrix4f& m) { GL(glMultMatrixf)(m.entries.data()); }
  static void multiply(const Matrix4d& m) { GL(glMultMatrixd)(m.entries.data()); }
  template <Order order, class T>
  static void multiply(Stored<order, T> stored) {
    multiply(stored.read());
  }
  static void translate(Vec3f by) { GL(glTranslatef)(by.x, by.y, by.z); }
  static void translate(Vec3d by) { GL(glTranslated)(by.x, by.y, by.z); }
  static void rotate(float degrees, Vec3f axis) { GL(glRotatef)(degrees, axis.x, axis.y, axis.z); }
  static void rotate(double degrees, Vec3d axis) { GL(glRotated)(degrees, axis.x, axis.y, axis.z); }
  static void scale(Vec3f by) { GL(glScalef)(by.x, by.y, by.z); }
  static void scale(Vec3d by) { GL(glScaled)(by.x, by.y, by.z); }

  static void ortho(const matrix::Planes<double>& p) {
    GL(glOrtho)(p.left, p.right, p.bottom, p.top, p.z_near, p.z_far);
  }

  // The matrix is ours, but only glFrustum can raise its errors. It has no infinite far plane.
  static void frustum(const matrix::Planes<double>& p) {
    const auto rounded = p.as<float>();
    const auto m = matrix::frustum(rounded);
    if (m && !std::isinf(rounded.z_far)) return multiply(*m);
    GL(glFrustum)(p.left, p.right, p.bottom, p.top, p.z_near, p.z_far);
  }
};

}  // namespace glung::gl
