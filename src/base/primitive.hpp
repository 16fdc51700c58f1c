#pragma once

namespace glung {

// How a run of vertices is joined. The values are GL's, so that the C boundary only casts.
enum class Primitive : unsigned {
  points,
  lines,
  line_loop,
  line_strip,
  triangles,
  triangle_strip,
  triangle_fan,
  quads,
  quad_strip,
  polygon,
};

}  // namespace glung
