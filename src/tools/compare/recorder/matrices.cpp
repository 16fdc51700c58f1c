#include "tools/compare/recorder/call.hpp"

using namespace glung::compare;
using recorder::copy_of, recorder::omit_if_null;

namespace {

Cameras::Job camera(Cameras::Call call, const std::array<double, 9>& arguments,
                    const GLint* viewport = nullptr) {
  Cameras::Job job = {call, arguments, copy_of<4>(viewport)};
  GLfloat mode = GL_MODELVIEW;
  glGetFloatv(GL_MATRIX_MODE, &mode);
  glGetFloatv(mode == GL_PROJECTION ? GL_PROJECTION_MATRIX
              : mode == GL_TEXTURE  ? GL_TEXTURE_MATRIX
                                    : GL_MODELVIEW_MATRIX,
              job.matrix_before.data());
  return job;
}

void record_point(const recorder::Call& call, Projections::Call which,
                  const std::array<double, 4>& point, const double* modelview,
                  const double* projection, const GLint* viewport, double depth_near = 0,
                  double depth_far = 1) {
  call.record(Projections::Job{which,
                               copy_of<16>(modelview),
                               copy_of<16>(projection),
                               copy_of<4>(viewport),
                               depth_near,
                               depth_far,
                               {point}},
              omit_if_null(modelview, projection, viewport));
}

}  // namespace

void gluLookAt(double eye_x, double eye_y, double eye_z, double centre_x, double centre_y,
               double centre_z, double up_x, double up_y, double up_z) {
  INTERCEPT(gluLookAt, nullptr);
  call.record(camera(Cameras::Call::look_at,
                     {eye_x, eye_y, eye_z, centre_x, centre_y, centre_z, up_x, up_y, up_z}));
  forward(eye_x, eye_y, eye_z, centre_x, centre_y, centre_z, up_x, up_y, up_z);
}

void gluPerspective(double angle, double aspect, double z_near, double z_far) {
  INTERCEPT(gluPerspective, nullptr);
  call.record(camera(Cameras::Call::perspective, {angle, aspect, z_near, z_far}));
  forward(angle, aspect, z_near, z_far);
}

void gluOrtho2D(double left, double right, double bottom, double top) {
  INTERCEPT(gluOrtho2D, nullptr);
  call.record(camera(Cameras::Call::ortho_2d, {left, right, bottom, top}));
  forward(left, right, bottom, top);
}

void gluPickMatrix(double x, double y, double width, double height, GLint* viewport) {
  INTERCEPT(gluPickMatrix, nullptr);
  call.record(camera(Cameras::Call::pick_matrix, {x, y, width, height}, viewport),
              omit_if_null(viewport));
  forward(x, y, width, height, viewport);
}

GLint gluProject(double x, double y, double z, const double* modelview, const double* projection,
                 const GLint* viewport, double* out_x, double* out_y, double* out_z) {
  INTERCEPT(gluProject, nullptr);
  record_point(call, Projections::Call::project, {x, y, z}, modelview, projection, viewport);
  return forward(x, y, z, modelview, projection, viewport, out_x, out_y, out_z);
}

GLint gluUnProject(double x, double y, double z, const double* modelview, const double* projection,
                   const GLint* viewport, double* out_x, double* out_y, double* out_z) {
  INTERCEPT(gluUnProject, nullptr);
  record_point(call, Projections::Call::unproject, {x, y, z}, modelview, projection, viewport);
  return forward(x, y, z, modelview, projection, viewport, out_x, out_y, out_z);
}

GLint gluUnProject4(double x, double y, double z, double w, const double* modelview,
                    const double* projection, const GLint* viewport, double depth_near,
                    double depth_far, double* out_x, double* out_y, double* out_z, double* out_w) {
  INTERCEPT(gluUnProject4, nullptr);
  record_point(call, Projections::Call::unproject4, {x, y, z, w}, modelview, projection, viewport,
               depth_near, depth_far);
  return forward(x, y, z, w, modelview, projection, viewport, depth_near, depth_far, out_x, out_y,
                 out_z, out_w);
}
