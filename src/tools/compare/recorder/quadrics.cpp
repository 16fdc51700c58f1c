#include "tools/compare/recorder/call.hpp"

using namespace glung::compare;
using Shape = Quadrics::Shape;
using Style = recorder::Known<Quadrics::Job>;

namespace {

void set(const recorder::Call& call, unsigned Quadrics::Job::*setting, GLenum value, GLenum first,
         GLenum last) {
  if (first <= value && value <= last) {
    (*Style(call)).*setting = value;
  } else {
    // A value that is refused changes nothing, so it is a case of its own.
    Quadrics::Job job;
    job.*setting = value;
    call.record(job);
  }
}

void draw(const recorder::Call& call, Shape shape, const std::array<double, 4>& sizes, int slices,
          int stacks) {
  Quadrics::Job job = *Style(call);
  job.shape = shape;
  job.sizes = sizes;
  job.slices = slices;
  job.stacks = stacks;
  call.record(job, recorder::omit_if_null(call.subject()));
}

}  // namespace

GLUquadric* gluNewQuadric() {
  INTERCEPT(gluNewQuadric, nullptr);
  return forward();
}

void gluDeleteQuadric(GLUquadric* quadric) {
  INTERCEPT(gluDeleteQuadric, quadric);
  Style::forget(quadric);
  forward(quadric);
}

void gluQuadricCallback(GLUquadric* quadric, GLenum which, _GLUfuncptr callback) {
  INTERCEPT(gluQuadricCallback, quadric);
  set(call, &Quadrics::Job::callback, which, GLU_ERROR, GLU_ERROR);
  forward(quadric, which, callback);
}

void gluQuadricDrawStyle(GLUquadric* quadric, GLenum style) {
  INTERCEPT(gluQuadricDrawStyle, quadric);
  set(call, &Quadrics::Job::draw_style, style, GLU_POINT, GLU_SILHOUETTE);
  forward(quadric, style);
}

void gluQuadricNormals(GLUquadric* quadric, GLenum normals) {
  INTERCEPT(gluQuadricNormals, quadric);
  set(call, &Quadrics::Job::normals, normals, GLU_SMOOTH, GLU_NONE);
  forward(quadric, normals);
}

void gluQuadricOrientation(GLUquadric* quadric, GLenum orientation) {
  INTERCEPT(gluQuadricOrientation, quadric);
  set(call, &Quadrics::Job::orientation, orientation, GLU_OUTSIDE, GLU_INSIDE);
  forward(quadric, orientation);
}

void gluQuadricTexture(GLUquadric* quadric, GLboolean textured) {
  INTERCEPT(gluQuadricTexture, quadric);
  Style(call)->textured = textured;
  forward(quadric, textured);
}

void gluCylinder(GLUquadric* quadric, double base, double top, double height, int slices,
                 int stacks) {
  INTERCEPT(gluCylinder, quadric);
  draw(call, Shape::cylinder, {base, top, height}, slices, stacks);
  forward(quadric, base, top, height, slices, stacks);
}

void gluDisk(GLUquadric* quadric, double inner, double outer, int slices, int loops) {
  INTERCEPT(gluDisk, quadric);
  draw(call, Shape::disk, {inner, outer}, slices, loops);
  forward(quadric, inner, outer, slices, loops);
}

void gluPartialDisk(GLUquadric* quadric, double inner, double outer, int slices, int loops,
                    double start, double sweep) {
  INTERCEPT(gluPartialDisk, quadric);
  draw(call, Shape::partial_disk, {inner, outer, start, sweep}, slices, loops);
  forward(quadric, inner, outer, slices, loops, start, sweep);
}

void gluSphere(GLUquadric* quadric, double radius, int slices, int stacks) {
  INTERCEPT(gluSphere, quadric);
  draw(call, Shape::sphere, {radius}, slices, stacks);
  forward(quadric, radius, slices, stacks);
}
