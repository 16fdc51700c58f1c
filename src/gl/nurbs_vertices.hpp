// Draws sampled NURBS as vertices from our own evaluator, in the primitives that GL's would give.
// They go between glBegin and glEnd: vertex arrays are hardly faster, and would have to set aside
// the caller's arrays and buffers.
#pragma once

#include "gl/api.hpp"
#include "nurbs/mesh/layout.hpp"

namespace glung::gl {

class PushedAttributes {
 public:
  explicit PushedAttributes(GLbitfield groups) { GL(glPushAttrib)(groups); }
  ~PushedAttributes() { GL(glPopAttrib)(); }
  PushedAttributes(const PushedAttributes&) = delete;
  PushedAttributes& operator=(const PushedAttributes&) = delete;
};

// Whether the caller would get from send_vertices() what GL's evaluators give, but for rounding.
bool vertices_pass_for_evaluators(const nurbs::Layout& layout);

// It leaves GL's state as it was.
void send_vertices(const nurbs::Layout& layout);

}  // namespace glung::gl
