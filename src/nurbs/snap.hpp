// Makes trims meet exactly where only rounding keeps them apart. Cuts round what they make, and
// would otherwise shave off slivers there, or push one edge through another.
#pragma once

#include <cstdint>
#include <span>

#include "nurbs/bezier.hpp"

namespace glung::nurbs {

struct Polygons {
  Buffer<Vec2f, 64> points;
  Buffer<std::uint32_t, 8> ends;  // where each stops in `points`

  void end_polygon() { ends.push_back(static_cast<std::uint32_t>(points.size())); }

  template <class Visit>
  void for_each(Visit visit) const {
    std::uint32_t first = 0;
    for (const std::uint32_t end : ends) {
      visit(std::span(points.begin() + first, end - first));
      first = end;
    }
  }
};

// Moves coordinates onto each other and onto the knots, and gives an edge that passes a corner that
// corner too. The points must be finite, and are overwritten.
void snap(Polygons& polygons, const Patches& patches, Polygons& snapped);

}  // namespace glung::nurbs
