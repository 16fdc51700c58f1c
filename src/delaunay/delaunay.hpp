// Makes a polygon's triangles constrained Delaunay. docs/tessellator.md explains how.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tess/polygon.hpp"

namespace glung::delaunay {

// What was triangulated, and the vertices that this added.
struct Input {
  const double* coordinates;
  int dimensions;
  std::span<const std::uint32_t> contour_sizes;
  Vec3d normal;  // as for tess::Polygon
  std::span<const tess::Crossing> crossings;
};

// Rewrites the triangles, of which there is one at least, and returns how many are left.
std::size_t improve(const Input& input, std::span<tess::Index> corners);

}  // namespace glung::delaunay
