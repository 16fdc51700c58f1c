// The calls that multiply the current matrix.
#include "camera/view.hpp"
#include "gl/api.hpp"
#include "pipeline/current_matrix.hpp"

using namespace glung;
using pipeline::edit_matrix;

void GLAPIENTRY gluLookAt(GLdouble eyeX, GLdouble eyeY, GLdouble eyeZ, GLdouble centreX,
                          GLdouble centreY, GLdouble centreZ, GLdouble upX, GLdouble upY,
                          GLdouble upZ) {
  const Vec3d eye = {eyeX, eyeY, eyeZ};
  const Vec3d centre = {centreX, centreY, centreZ};
  edit_matrix([&](auto current) {
    current.multiply(camera::view_rotation(centre - eye, {upX, upY, upZ}));
    current.translate(-eye);
  });
}

void GLAPIENTRY gluPerspective(GLdouble fovy, GLdouble aspect, GLdouble zNear, GLdouble zFar) {
  if (const auto projection = camera::perspective(fovy, aspect, zNear, zFar)) {
    edit_matrix([&](auto current) GLU_NG_INLINE_LAMBDA { current.multiply(*projection); });
  }
}

void GLAPIENTRY gluOrtho2D(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top) {
  edit_matrix([&](auto current) { current.ortho({left, right, bottom, top, -1, 1}); });
}

void GLAPIENTRY gluPickMatrix(GLdouble x, GLdouble y, GLdouble width, GLdouble height,
                              GLint* viewport) {
  if (viewport == nullptr) return;
  const Viewport view = {viewport[0], viewport[1], viewport[2], viewport[3]};
  if (const auto zoom = camera::pick({x, y}, {width, height}, view)) {
    edit_matrix([&](auto current) {
      current.translate(zoom->translation.as<float>());
      current.scale(zoom->scale.as<float>());
    });
  }
}
