#pragma once

#include <span>

#include "delaunay/linked_triangles.hpp"
#include "delaunay/predicates.hpp"

namespace glung::delaunay {

// Makes the constrained Delaunay triangles anew, from the half-edges that have no twin, and
// replaces the corners with theirs. If rounding has made those edges cross or touch, it changes
// nothing and returns false. The points are within `room` of the origin, and three spare ones
// follow them.
bool rebuild(LinkedTriangles& mesh, std::span<Point> points, double room);

}  // namespace glung::delaunay
