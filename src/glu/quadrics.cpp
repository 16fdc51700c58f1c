#include <new>

#include "gl/api.hpp"
#include "gl/immediate.hpp"
#include "pipeline/context.hpp"
#include "quadric/cylinder.hpp"
#include "quadric/disk.hpp"
#include "quadric/sphere.hpp"

using namespace glung;

class GLUquadric {
 public:
  using ErrorCallback = void(GLAPIENTRY*)(GLenum);

  void report(GLenum error) const {
    if (on_error != nullptr) on_error(error);
  }

  // Each setting's enumerators stand in the order of GLU's consecutive constants.
  template <class Setting>
  void choose(Setting& setting, GLenum value, GLenum first, GLenum last) {
    if (value < first || value > last) return report(GLU_INVALID_ENUM);
    setting = static_cast<Setting>(value - first);
  }

  template <class Shape>
  void draw(const Shape& shape) const {
    if (!shape.is_valid()) return report(GLU_INVALID_VALUE);
    if (pipeline::Context* const context = pipeline::current()) return draw_in(*context, shape);
    try {
      gl::Immediate sink;
      quadric::draw(shape, style, sink);
    } catch (const std::bad_alloc&) {
      report(GLU_OUT_OF_MEMORY);
    }
  }

  template <class Shape>
  void draw_in(pipeline::Context& context, const Shape& shape) const {
    // A flat sphere starts with vertices that have no normal of their own.
    const bool flat = style.normals == quadric::Normals::flat;
    const Vec3f inherited = flat ? context.canvas.builder().current.normal : Vec3f{};
    const auto key = pipeline::key_of(pipeline::kind_of<Shape>, shape, style.drawing, style.normals,
                                      style.orientation, style.textured, inherited);
    const pipeline::Error error = context.canvas.draw(key, [&](mesh::Builder& sink) {
      sink.require_room(static_cast<std::size_t>(shape.cells()));
      quadric::draw(shape, style, sink);
    });
    context.raise(error);
    if (error == pipeline::Error::out_of_memory) report(GLU_OUT_OF_MEMORY);
  }

  quadric::Style style;
  ErrorCallback on_error = nullptr;
};

GLUquadric* GLAPIENTRY gluNewQuadric() {
  return new (std::nothrow) GLUquadric;
}

void GLAPIENTRY gluDeleteQuadric(GLUquadric* quadric) {
  delete quadric;
}

void GLAPIENTRY gluQuadricCallback(GLUquadric* quadric, GLenum which, _GLUfuncptr callback) {
  if (quadric == nullptr) return;
  if (which != GLU_ERROR) return quadric->report(GLU_INVALID_ENUM);
  quadric->on_error = reinterpret_cast<GLUquadric::ErrorCallback>(callback);
}

void GLAPIENTRY gluQuadricDrawStyle(GLUquadric* quadric, GLenum style) {
  if (quadric != nullptr) quadric->choose(quadric->style.drawing, style, GLU_POINT, GLU_SILHOUETTE);
}

void GLAPIENTRY gluQuadricNormals(GLUquadric* quadric, GLenum normals) {
  if (quadric != nullptr) quadric->choose(quadric->style.normals, normals, GLU_SMOOTH, GLU_NONE);
}

void GLAPIENTRY gluQuadricOrientation(GLUquadric* quadric, GLenum orientation) {
  if (quadric == nullptr) return;
  quadric->choose(quadric->style.orientation, orientation, GLU_OUTSIDE, GLU_INSIDE);
}

void GLAPIENTRY gluQuadricTexture(GLUquadric* quadric, GLboolean textured) {
  if (quadric != nullptr) quadric->style.textured = textured != GL_FALSE;
}

void GLAPIENTRY gluCylinder(GLUquadric* quadric, GLdouble baseRadius, GLdouble topRadius,
                            GLdouble height, GLint slices, GLint stacks) {
  if (quadric == nullptr) return;
  quadric->draw(quadric::Cylinder{baseRadius, topRadius, height, slices, stacks});
}

void GLAPIENTRY gluDisk(GLUquadric* quadric, GLdouble innerRadius, GLdouble outerRadius,
                        GLint slices, GLint loops) {
  if (quadric != nullptr) quadric->draw(quadric::Disk{innerRadius, outerRadius, slices, loops});
}

void GLAPIENTRY gluPartialDisk(GLUquadric* quadric, GLdouble innerRadius, GLdouble outerRadius,
                               GLint slices, GLint loops, GLdouble startAngle,
                               GLdouble sweepAngle) {
  if (quadric == nullptr) return;
  quadric->draw(quadric::Disk{innerRadius, outerRadius, slices, loops, startAngle, sweepAngle});
}

void GLAPIENTRY gluSphere(GLUquadric* quadric, GLdouble radius, GLint slices, GLint stacks) {
  if (quadric != nullptr) quadric->draw(quadric::Sphere{radius, slices, stacks});
}
