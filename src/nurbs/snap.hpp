// Makes trims meet exactly where only rounding keeps them apart. Cuts round what they make, and
// would otherwise shave off slivers there, or push one edge through another.
#pragma once

#include <cstdint>
#include <vector>

#include "nurbs/bezier.hpp"

namespace glung::nurbs {

struct Polygons {
  std::vector<Vec2f> points;
  std::vector<std::uint32_t> ends;  // where each stops in `points`
};

// Moves coordinates onto each other and onto the knots, and gives an edge that passes a corner that
// corner too. The points must be finite.
void snap(Polygons& polygons, const Patches& patches);

}  // namespace glung::nurbs
