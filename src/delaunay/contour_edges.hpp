// Tells which edges of a triangulation lie on the contours, and so must stay.
#pragma once

#include <span>

#include "delaunay/linked_triangles.hpp"
#include "delaunay/predicates.hpp"
#include "tess/polygon.hpp"

namespace glung::delaunay {

struct Contours {
  std::span<const Point> points;  // those of the contours, and then the crossings
  std::span<const Index> firsts;  // for each point, the first in its place
  std::span<const Index> ends;
  std::span<const tess::Crossing> crossings;
  double reach;  // of the coordinates
};

// Adds half-edges of the mesh, which has not changed since it was linked.
void find_contour_edges(const Contours& contours, LinkedTriangles& mesh, Indices& found);

}  // namespace glung::delaunay
