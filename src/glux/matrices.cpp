// The calls that make matrices as values.
#include <optional>

#include "camera/precise.hpp"
#include "camera/view.hpp"
#include "glux/depth_flags.hpp"
#include "matrix/transform.hpp"

using namespace glung;
using glux::depth_range;
using matrix::Planes;

namespace {

// Floats get the bits of GL's own stack, and doubles their full precision.
using camera::product, camera::rotate;
using matrix::product, matrix::rotate;

// Writes the identity, as changed by edit(matrix).
template <class T, class Edit>
void build(T* out, Edit edit) {
  if (out == nullptr) return;
  Matrix4<T> m;
  edit(m);
  m.write(out);
}

template <class T, class U>
GLU_NG_INLINE GLboolean write_or_identity(T* out, const std::optional<Matrix4<U>>& m) {
  if (out == nullptr) return GL_FALSE;
  m ? m->write(out) : Matrix4<T>().write(out);
  return m.has_value();
}

template <class T>
GLU_NG_INLINE GLboolean look_at(T* out, Vec3d eye, Vec3d centre, Vec3d up) {
  if (out == nullptr) return GL_FALSE;
  const camera::Basis basis = camera::view_basis(centre - eye, up);
  Matrix4<T> m;
  if constexpr (std::is_same_v<T, float>) {
    m = camera::view_rotation(centre - eye, up);
    matrix::translate(m, -eye.as<float>());
  } else {
    m = camera::view_matrix(basis, eye);
  }
  m.write(out);
  // Rounding to float can make vectors parallel, or part them.
  return basis.is_complete() && Vec3<T>{m(1, 0), m(1, 1), m(1, 2)} != Vec3<T>{};
}

template <class T>
GLU_NG_INLINE GLboolean perspective(T* out, double fovy, double aspect, double z_near, double z_far,
                                    GLbitfield depth) {
  const auto range = depth_range(depth);
  auto m = camera::perspective(fovy, aspect, z_near, z_far);
  if (m && range) matrix::set_perspective_depth(*m, z_near, z_far, *range);
  return write_or_identity(out, range ? m : std::nullopt);
}

template <class T>
GLU_NG_INLINE GLboolean frustum(T* out, const Planes<double>& planes, GLbitfield depth) {
  const auto range = depth_range(depth);
  return write_or_identity(out, range ? matrix::frustum(planes.as<T>(), *range) : std::nullopt);
}

template <class T>
GLU_NG_INLINE GLboolean ortho(T* out, const Planes<double>& planes, GLbitfield depth) {
  const auto range = depth_range(depth);
  return write_or_identity(out, range ? matrix::ortho(planes.as<T>(), *range) : std::nullopt);
}

Planes<double> centred(double half_height, double aspect, double z_near, double z_far) {
  return {-half_height * aspect, half_height * aspect, -half_height, half_height, z_near, z_far};
}

template <class T>
GLboolean pick(T* out, Vec2d centre, Vec2d size, const GLint* viewport) {
  if (out == nullptr || viewport == nullptr) return GL_FALSE;
  const auto zoom =
      camera::pick(centre, size, {viewport[0], viewport[1], viewport[2], viewport[3]});
  build(out, [&](Matrix4<T>& m) {
    if (!zoom) return;
    matrix::translate(m, zoom->translation.as<T>());
    matrix::scale(m, zoom->scale.as<T>());
  });
  return zoom.has_value();
}

template <class T>
void translation(T* out, Vec3d by) {
  build(out, [&](Matrix4<T>& m) { matrix::translate(m, by.as<T>()); });
}

template <class T>
void scaling(T* out, Vec3d by) {
  build(out, [&](Matrix4<T>& m) { matrix::scale(m, by.as<T>()); });
}

template <class T>
GLU_NG_INLINE void rotation(T* out, double degrees, Vec3d axis) {
  build(out, [&](Matrix4<T>& m) { rotate(m, static_cast<T>(degrees), axis.as<T>()); });
}

template <class T>
GLU_NG_INLINE void euler(T* out, Vec3d degrees) {
  build(out, [angles = degrees.as<T>()](Matrix4<T>& m) {
    rotate(m, angles.x, {1, 0, 0});
    rotate(m, angles.y, {0, 1, 0});
    rotate(m, angles.z, {0, 0, 1});
  });
}

template <class T>
void product(T* out, const T* a, const T* b) {
  if (out == nullptr || a == nullptr || b == nullptr) return;
  product(Matrix4<T>::from(a), Matrix4<T>::from(b)).write(out);
}

template <class T>
GLboolean inverse(T* out, const T* a) {
  if (out == nullptr || a == nullptr) return GL_FALSE;
  const auto m = camera::inverse(Matrix4d::from(a));
  if (!m || !camera::is_finite(m->template as<T>().template as<double>())) return GL_FALSE;
  m->write(out);
  return GL_TRUE;
}

}  // namespace

GLboolean GLAPIENTRY gluxMatLookAtf(GLfloat m[16], GLdouble eyeX, GLdouble eyeY, GLdouble eyeZ,
                                    GLdouble centreX, GLdouble centreY, GLdouble centreZ,
                                    GLdouble upX, GLdouble upY, GLdouble upZ) {
  return look_at(m, {eyeX, eyeY, eyeZ}, {centreX, centreY, centreZ}, {upX, upY, upZ});
}

GLboolean GLAPIENTRY gluxMatLookAtd(GLdouble m[16], GLdouble eyeX, GLdouble eyeY, GLdouble eyeZ,
                                    GLdouble centreX, GLdouble centreY, GLdouble centreZ,
                                    GLdouble upX, GLdouble upY, GLdouble upZ) {
  return look_at(m, {eyeX, eyeY, eyeZ}, {centreX, centreY, centreZ}, {upX, upY, upZ});
}

GLboolean GLAPIENTRY gluxMatPerspectivef(GLfloat m[16], GLdouble fovy, GLdouble aspect,
                                         GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return perspective(m, fovy, aspect, zNear, zFar, depth);
}

GLboolean GLAPIENTRY gluxMatPerspectived(GLdouble m[16], GLdouble fovy, GLdouble aspect,
                                         GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return perspective(m, fovy, aspect, zNear, zFar, depth);
}

GLboolean GLAPIENTRY gluxMatFrustumf(GLfloat m[16], GLdouble left, GLdouble right, GLdouble bottom,
                                     GLdouble top, GLdouble zNear, GLdouble zFar,
                                     GLbitfield depth) {
  return frustum(m, {left, right, bottom, top, zNear, zFar}, depth);
}

GLboolean GLAPIENTRY gluxMatFrustumd(GLdouble m[16], GLdouble left, GLdouble right, GLdouble bottom,
                                     GLdouble top, GLdouble zNear, GLdouble zFar,
                                     GLbitfield depth) {
  return frustum(m, {left, right, bottom, top, zNear, zFar}, depth);
}

GLboolean GLAPIENTRY gluxMatOrthof(GLfloat m[16], GLdouble left, GLdouble right, GLdouble bottom,
                                   GLdouble top, GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return ortho(m, {left, right, bottom, top, zNear, zFar}, depth);
}

GLboolean GLAPIENTRY gluxMatOrthod(GLdouble m[16], GLdouble left, GLdouble right, GLdouble bottom,
                                   GLdouble top, GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return ortho(m, {left, right, bottom, top, zNear, zFar}, depth);
}

GLboolean GLAPIENTRY gluxMatOrthoCenteredf(GLfloat m[16], GLdouble halfHeight, GLdouble aspect,
                                           GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return ortho(m, centred(halfHeight, aspect, zNear, zFar), depth);
}

GLboolean GLAPIENTRY gluxMatOrthoCenteredd(GLdouble m[16], GLdouble halfHeight, GLdouble aspect,
                                           GLdouble zNear, GLdouble zFar, GLbitfield depth) {
  return ortho(m, centred(halfHeight, aspect, zNear, zFar), depth);
}

GLboolean GLAPIENTRY gluxMatPickf(GLfloat m[16], GLdouble x, GLdouble y, GLdouble width,
                                  GLdouble height, const GLint viewport[4]) {
  return pick(m, {x, y}, {width, height}, viewport);
}

GLboolean GLAPIENTRY gluxMatPickd(GLdouble m[16], GLdouble x, GLdouble y, GLdouble width,
                                  GLdouble height, const GLint viewport[4]) {
  return pick(m, {x, y}, {width, height}, viewport);
}

void GLAPIENTRY gluxMatTranslatef(GLfloat m[16], GLdouble x, GLdouble y, GLdouble z) {
  translation(m, {x, y, z});
}

void GLAPIENTRY gluxMatTranslated(GLdouble m[16], GLdouble x, GLdouble y, GLdouble z) {
  translation(m, {x, y, z});
}

void GLAPIENTRY gluxMatScalef(GLfloat m[16], GLdouble x, GLdouble y, GLdouble z) {
  scaling(m, {x, y, z});
}

void GLAPIENTRY gluxMatScaled(GLdouble m[16], GLdouble x, GLdouble y, GLdouble z) {
  scaling(m, {x, y, z});
}

void GLAPIENTRY gluxMatRotatef(GLfloat m[16], GLdouble angle, GLdouble x, GLdouble y, GLdouble z) {
  rotation(m, angle, {x, y, z});
}

void GLAPIENTRY gluxMatRotated(GLdouble m[16], GLdouble angle, GLdouble x, GLdouble y, GLdouble z) {
  rotation(m, angle, {x, y, z});
}

void GLAPIENTRY gluxMatEulerf(GLfloat m[16], GLdouble angleX, GLdouble angleY, GLdouble angleZ) {
  euler(m, {angleX, angleY, angleZ});
}

void GLAPIENTRY gluxMatEulerd(GLdouble m[16], GLdouble angleX, GLdouble angleY, GLdouble angleZ) {
  euler(m, {angleX, angleY, angleZ});
}

void GLAPIENTRY gluxMatMultiplyf(GLfloat m[16], const GLfloat a[16], const GLfloat b[16]) {
  product(m, a, b);
}

void GLAPIENTRY gluxMatMultiplyd(GLdouble m[16], const GLdouble a[16], const GLdouble b[16]) {
  product(m, a, b);
}

GLboolean GLAPIENTRY gluxMatInvertf(GLfloat m[16], const GLfloat a[16]) {
  return inverse(m, a);
}

GLboolean GLAPIENTRY gluxMatInvertd(GLdouble m[16], const GLdouble a[16]) {
  return inverse(m, a);
}
