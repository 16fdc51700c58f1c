// The twins of GL's matrix calls.
#include "pipeline/current_matrix.hpp"

using namespace glung;
using pipeline::edit_matrix;

namespace {

template <Order order, class T>
void load(const T* values) {
  if (values == nullptr) return;
  const Stored<order, T> stored = {values};
  edit_matrix([&](auto current) GLU_NG_INLINE_LAMBDA { current.load(stored.read()); });
}

template <Order order, class T>
void multiply(const T* values) {
  if (values == nullptr) return;
  const Stored<order, T> stored = {values};
  edit_matrix([&](auto current) { current.multiply(stored); });
}

}  // namespace

void GLAPIENTRY gluxMatrixMode(GLenum mode) {
  edit_matrix([&](auto current) { current.choose(mode); });
}

void GLAPIENTRY gluxPushMatrix() {
  edit_matrix([](auto current) { current.push(); });
}

void GLAPIENTRY gluxPopMatrix() {
  edit_matrix([](auto current) { current.pop(); });
}

void GLAPIENTRY gluxLoadIdentity() {
  edit_matrix([](auto current) { current.load_identity(); });
}

void GLAPIENTRY gluxLoadMatrixf(const GLfloat* m) {
  load<Order::columns>(m);
}

void GLAPIENTRY gluxLoadMatrixd(const GLdouble* m) {
  load<Order::columns>(m);
}

void GLAPIENTRY gluxLoadTransposeMatrixf(const GLfloat* m) {
  load<Order::rows>(m);
}

void GLAPIENTRY gluxLoadTransposeMatrixd(const GLdouble* m) {
  load<Order::rows>(m);
}

void GLAPIENTRY gluxMultMatrixf(const GLfloat* m) {
  multiply<Order::columns>(m);
}

void GLAPIENTRY gluxMultMatrixd(const GLdouble* m) {
  multiply<Order::columns>(m);
}

void GLAPIENTRY gluxMultTransposeMatrixf(const GLfloat* m) {
  multiply<Order::rows>(m);
}

void GLAPIENTRY gluxMultTransposeMatrixd(const GLdouble* m) {
  multiply<Order::rows>(m);
}

void GLAPIENTRY gluxTranslatef(GLfloat x, GLfloat y, GLfloat z) {
  edit_matrix([&](auto current) { current.translate(Vec3f{x, y, z}); });
}

void GLAPIENTRY gluxTranslated(GLdouble x, GLdouble y, GLdouble z) {
  edit_matrix([&](auto current) { current.translate(Vec3d{x, y, z}); });
}

void GLAPIENTRY gluxRotatef(GLfloat angle, GLfloat x, GLfloat y, GLfloat z) {
  edit_matrix([&](auto current) GLU_NG_INLINE_LAMBDA { current.rotate(angle, Vec3f{x, y, z}); });
}

void GLAPIENTRY gluxRotated(GLdouble angle, GLdouble x, GLdouble y, GLdouble z) {
  edit_matrix([&](auto current) GLU_NG_INLINE_LAMBDA { current.rotate(angle, Vec3d{x, y, z}); });
}

void GLAPIENTRY gluxScalef(GLfloat x, GLfloat y, GLfloat z) {
  edit_matrix([&](auto current) { current.scale(Vec3f{x, y, z}); });
}

void GLAPIENTRY gluxScaled(GLdouble x, GLdouble y, GLdouble z) {
  edit_matrix([&](auto current) { current.scale(Vec3d{x, y, z}); });
}

void GLAPIENTRY gluxFrustum(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
                            GLdouble zNear, GLdouble zFar) {
  edit_matrix([&](auto current) { current.frustum({left, right, bottom, top, zNear, zFar}); });
}

void GLAPIENTRY gluxOrtho(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
                          GLdouble zNear, GLdouble zFar) {
  edit_matrix([&](auto current) { current.ortho({left, right, bottom, top, zNear, zFar}); });
}
