// Makes trims meet exactly where only rounding keeps them apart. Cuts round what they make, and
// would otherwise shave off slivers there, or push one edge through another.
#pragma once

#include <cstdint>

#include "base/slices.hpp"
#include "nurbs/pool.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

struct Polygons {
  PooledBuffer<Vec2f, 16> points;
  PooledBuffer<std::uint32_t, 8> ends;  // where each stops in `points`

  void end_polygon() { ends.push_back(static_cast<std::uint32_t>(points.size())); }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_slice(points, ends, visit);
  }
};

// Moves coordinates onto each other and onto the knots, and gives an edge that passes a corner that
// corner too. The points must be finite, and are overwritten.
void snap(Polygons& polygons, const Patches& patches, Polygons& snapped);

}  // namespace glung::nurbs
