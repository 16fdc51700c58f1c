// The twins of GL's immediate-mode calls. Every form comes down to one in float, as in GL.
#include "gl/immediate.hpp"
#include "base/simd.hpp"
#include "pipeline/context.hpp"

using namespace glung;

namespace {

// Calls set(sink) with the current context's canvas, or else with GL.
template <class Set>
void set_attribute(Set set) {
  pipeline::Context* const context = pipeline::current();
  context != nullptr ? set(context->canvas) : set(gl::Immediate());
}

GLU_NG_INLINE void vertex(Vec3d position) {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) return gl::Immediate::vertex(position.as<float>());
  context->canvas.vertex(position.as<float>());
}

void normal(Vec3d direction) {
  set_attribute([&](auto&& sink) { sink.normal(direction.as<float>()); });
}

void texcoord(double s, double t) {
  set_attribute([&](auto&& sink) {
    sink.texcoord({static_cast<float>(s), static_cast<float>(t)});
  });
}

// What stands for full intensity.
template <class T>
constexpr T full = std::is_integral_v<T> ? 255 : 1;

template <class T>
void colour(T red, T green, T blue, T alpha = full<T>) {
  const auto level = [](T value) {
    return static_cast<float>(value) / static_cast<float>(full<T>);
  };
  set_attribute([&](auto&& sink) {
    sink.colour({level(red), level(green), level(blue), level(alpha)});
  });
}

}  // namespace

void GLAPIENTRY gluxBegin(GLenum mode) {
  const auto primitive = static_cast<Primitive>(mode);
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) return gl::Immediate::begin(primitive);
  if (context->refuses_call()) return;
  if (primitive > Primitive::polygon) return context->raise(pipeline::Error::invalid_enum);
  context->canvas.begin(primitive);
}

void GLAPIENTRY gluxEnd() {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr) return gl::Immediate::end();
  context->raise(context->canvas.end());
}

// With no context, GL gathers primitives by itself.
void GLAPIENTRY gluxBeginBatch() {
  if (pipeline::Context* const context = pipeline::with_own_state()) {
    context->raise(context->canvas.begin_batch());
  }
}

void GLAPIENTRY gluxEndBatch() {
  if (pipeline::Context* const context = pipeline::with_own_state()) {
    context->raise(context->canvas.end_batch());
  }
}

void GLAPIENTRY gluxVertex2f(GLfloat x, GLfloat y) {
  vertex({x, y, 0});
}

void GLAPIENTRY gluxVertex2d(GLdouble x, GLdouble y) {
  vertex({x, y, 0});
}

void GLAPIENTRY gluxVertex2fv(const GLfloat* v) {
  if (v != nullptr) vertex({v[0], v[1], 0});
}

void GLAPIENTRY gluxVertex2dv(const GLdouble* v) {
  if (v != nullptr) vertex({v[0], v[1], 0});
}

void GLAPIENTRY gluxVertex3f(GLfloat x, GLfloat y, GLfloat z) {
  vertex({x, y, z});
}

void GLAPIENTRY gluxVertex3d(GLdouble x, GLdouble y, GLdouble z) {
  vertex({x, y, z});
}

void GLAPIENTRY gluxVertex3fv(const GLfloat* v) {
  if (v != nullptr) vertex({v[0], v[1], v[2]});
}

void GLAPIENTRY gluxVertex3dv(const GLdouble* v) {
  if (v != nullptr) vertex({v[0], v[1], v[2]});
}

void GLAPIENTRY gluxNormal3f(GLfloat x, GLfloat y, GLfloat z) {
  normal({x, y, z});
}

void GLAPIENTRY gluxNormal3d(GLdouble x, GLdouble y, GLdouble z) {
  normal({x, y, z});
}

void GLAPIENTRY gluxNormal3fv(const GLfloat* v) {
  if (v != nullptr) normal({v[0], v[1], v[2]});
}

void GLAPIENTRY gluxNormal3dv(const GLdouble* v) {
  if (v != nullptr) normal({v[0], v[1], v[2]});
}

void GLAPIENTRY gluxTexCoord2f(GLfloat s, GLfloat t) {
  texcoord(s, t);
}

void GLAPIENTRY gluxTexCoord2d(GLdouble s, GLdouble t) {
  texcoord(s, t);
}

void GLAPIENTRY gluxTexCoord2fv(const GLfloat* v) {
  if (v != nullptr) texcoord(v[0], v[1]);
}

void GLAPIENTRY gluxTexCoord2dv(const GLdouble* v) {
  if (v != nullptr) texcoord(v[0], v[1]);
}

void GLAPIENTRY gluxColor3f(GLfloat red, GLfloat green, GLfloat blue) {
  colour(red, green, blue);
}

void GLAPIENTRY gluxColor3d(GLdouble red, GLdouble green, GLdouble blue) {
  colour(red, green, blue);
}

void GLAPIENTRY gluxColor3ub(GLubyte red, GLubyte green, GLubyte blue) {
  colour(red, green, blue);
}

void GLAPIENTRY gluxColor3fv(const GLfloat* v) {
  if (v != nullptr) colour(v[0], v[1], v[2]);
}

void GLAPIENTRY gluxColor3dv(const GLdouble* v) {
  if (v != nullptr) colour(v[0], v[1], v[2]);
}

void GLAPIENTRY gluxColor3ubv(const GLubyte* v) {
  if (v != nullptr) colour(v[0], v[1], v[2]);
}

void GLAPIENTRY gluxColor4f(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  colour(red, green, blue, alpha);
}

void GLAPIENTRY gluxColor4d(GLdouble red, GLdouble green, GLdouble blue, GLdouble alpha) {
  colour(red, green, blue, alpha);
}

void GLAPIENTRY gluxColor4ub(GLubyte red, GLubyte green, GLubyte blue, GLubyte alpha) {
  colour(red, green, blue, alpha);
}

void GLAPIENTRY gluxColor4fv(const GLfloat* v) {
  if (v != nullptr) colour(v[0], v[1], v[2], v[3]);
}

void GLAPIENTRY gluxColor4dv(const GLdouble* v) {
  if (v != nullptr) colour(v[0], v[1], v[2], v[3]);
}

void GLAPIENTRY gluxColor4ubv(const GLubyte* v) {
  if (v != nullptr) colour(v[0], v[1], v[2], v[3]);
}
