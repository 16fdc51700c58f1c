// Tells whether rounding has spoilt a sweep. A result covers the right region if no edge was bent
// by more than a negligible area, the regions' winding numbers fit the edges between them, and no
// triangle is turned over.
#pragma once

#include <span>

#include "tess/geometry.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// Twice the area over which rounding to doubles can move an edge in the box.
double rounding_area(const Box& box);

// Twice the area of a sliver that is nothing but rounding, for points in the box.
double negligible_area(const Box& box);

// Whether the loops on the two sides of each edge differ by its winding.
bool windings_agree(const Mesh& mesh);

bool all_anticlockwise(std::span<const Index> triangles, std::span<const Point> points,
                       double negligible);

}  // namespace glung::tess
