#pragma once

#include "base/vec.hpp"
#include "gl/api.hpp"
#include "matrix/matrix.hpp"

namespace glung::gl {

// GL's current matrix. Each operation is one GL call, in the precision of its argument.
struct CurrentMatrix {
  static void multiply(const Matrix4f& m) { GL(glMultMatrixf)(m.entries.data()); }
  static void multiply(const Matrix4d& m) { GL(glMultMatrixd)(m.entries.data()); }
  static void translate(Vec3f by) { GL(glTranslatef)(by.x, by.y, by.z); }
  static void translate(Vec3d by) { GL(glTranslated)(by.x, by.y, by.z); }
  static void scale(Vec3f by) { GL(glScalef)(by.x, by.y, by.z); }
  static void ortho(double left, double right, double bottom, double top, double z_near,
                    double z_far) {
    GL(glOrtho)(left, right, bottom, top, z_near, z_far);
  }
};

}  // namespace glung::gl
