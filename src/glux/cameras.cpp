// The calls that recover cameras from matrices, and that move them. GLUXview and GLUXcamera are
// laid out as camera::Pose and camera::OrbitCamera.
#include <bit>

#include "camera/orbit.hpp"
#include "camera/recovery.hpp"
#include "glux/depth_flags.hpp"

using namespace glung;
using camera::OrbitCamera;

namespace {

template <class T>
GLboolean recover_view(GLUXview* out, const T* m) {
  if (out == nullptr || m == nullptr) return GL_FALSE;
  const auto view = camera::recover_view(Matrix4d::from(m));
  if (view) *out = std::bit_cast<GLUXview>(*view);
  return view.has_value();
}

template <class T>
GLboolean recover_projection(GLUXprojection* out, const T* m, GLbitfield depth) {
  const auto range = glux::depth_range(depth);
  if (out == nullptr || m == nullptr || !range) return GL_FALSE;
  const auto lens = camera::recover_lens(Matrix4d::from(m), *range);
  if (!lens) return GL_FALSE;
  const auto [left, right, bottom, top, z_near, z_far] = lens->planes;
  *out = {left,
          right,
          bottom,
          top,
          z_near,
          z_far,
          lens->fovy_degrees(),
          lens->aspect(),
          lens->is_perspective};
  return GL_TRUE;
}

template <class... Args>
void move(GLUXcamera* camera, void (OrbitCamera::*how)(Args...), Args... args) {
  if (camera == nullptr) return;
  auto moved = std::bit_cast<OrbitCamera>(*camera);
  (moved.*how)(args...);
  if (moved.is_finite()) *camera = std::bit_cast<GLUXcamera>(moved);
}

template <class T>
void write_view_matrix(T* out, const GLUXcamera* camera) {
  if (out == nullptr || camera == nullptr) return;
  const auto viewer = std::bit_cast<OrbitCamera>(*camera);
  camera::view_matrix(viewer.basis(), viewer.position).write(out);
}

}  // namespace

GLboolean GLAPIENTRY gluxRecoverViewf(GLUXview* view, const GLfloat m[16]) {
  return recover_view(view, m);
}

GLboolean GLAPIENTRY gluxRecoverViewd(GLUXview* view, const GLdouble m[16]) {
  return recover_view(view, m);
}

GLboolean GLAPIENTRY gluxRecoverProjectionf(GLUXprojection* projection, const GLfloat m[16],
                                            GLbitfield depth) {
  return recover_projection(projection, m, depth);
}

GLboolean GLAPIENTRY gluxRecoverProjectiond(GLUXprojection* projection, const GLdouble m[16],
                                            GLbitfield depth) {
  return recover_projection(projection, m, depth);
}

GLboolean GLAPIENTRY gluxCameraLookAt(GLUXcamera* camera, GLdouble eyeX, GLdouble eyeY,
                                      GLdouble eyeZ, GLdouble centreX, GLdouble centreY,
                                      GLdouble centreZ, GLdouble upX, GLdouble upY, GLdouble upZ) {
  const auto placed =
      OrbitCamera::looking_at({eyeX, eyeY, eyeZ}, {centreX, centreY, centreZ}, {upX, upY, upZ});
  if (camera == nullptr || !placed) return GL_FALSE;
  *camera = std::bit_cast<GLUXcamera>(*placed);
  return GL_TRUE;
}

void GLAPIENTRY gluxCameraOrbit(GLUXcamera* camera, GLdouble right, GLdouble up) {
  move(camera, &OrbitCamera::orbit, Vec2d{right, up});
}

void GLAPIENTRY gluxCameraTrackball(GLUXcamera* camera, GLdouble fromX, GLdouble fromY,
                                    GLdouble toX, GLdouble toY) {
  move(camera, &OrbitCamera::drag, Vec2d{fromX, fromY}, Vec2d{toX, toY});
}

void GLAPIENTRY gluxCameraPan(GLUXcamera* camera, GLdouble right, GLdouble up) {
  move(camera, &OrbitCamera::pan, Vec2d{right, up});
}

void GLAPIENTRY gluxCameraDolly(GLUXcamera* camera, GLdouble factor) {
  move(camera, &OrbitCamera::dolly, factor);
}

void GLAPIENTRY gluxMatCameraf(GLfloat m[16], const GLUXcamera* camera) {
  write_view_matrix(m, camera);
}

void GLAPIENTRY gluxMatCamerad(GLdouble m[16], const GLUXcamera* camera) {
  write_view_matrix(m, camera);
}
