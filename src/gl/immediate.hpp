#pragma once

#include <array>

#include "base/primitive.hpp"
#include "base/vec.hpp"
#include "gl/api.hpp"

namespace glung::gl {

// The sink that draws in immediate mode.
struct Immediate {
  static void begin(Primitive primitive) { GL(glBegin)(static_cast<GLenum>(primitive)); }
  static void normal(Vec3f n) { GL(glNormal3f)(n.x, n.y, n.z); }
  static void texcoord(Vec2f t) { GL(glTexCoord2f)(t.x, t.y); }
  static void colour(const std::array<float, 4>& c) { GL(glColor4f)(c[0], c[1], c[2], c[3]); }
  static void vertex(Vec3f p) { GL(glVertex3f)(p.x, p.y, p.z); }
  static void end() { GL(glEnd)(); }
};

}  // namespace glung::gl
