// How far a drawing lies from the true shape, in the space of the shape's tolerances: pixels, or
// the model's units. Each measure is a Hausdorff distance, taken at probes. It looks both ways, so
// that it sees a part that is missing as well as one that is astray. The shape must have a vertex
// map.
#pragma once

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

struct Deviation {
  double distance = 0;
  Vec2d at{};  // the parameters of the worst place
};

// Distances under `precision` are not told apart, and the others may be off by as much.

// Between the triangles and the part of the surface that they stand for.
Deviation deviation_from_surface(const Shape& shape, const Drawing& drawing, double precision);
// Between the border of a surface's drawing and its trims, or the sides of an untrimmed domain. A
// crack is a border too.
Deviation deviation_from_trims(const Shape& shape, const Drawing& drawing, double precision);
// Between a curve and its segments.
Deviation deviation_from_curve(const Shape& shape, const Drawing& drawing, double precision);

// Of the triangles' sides and the segments.
double longest_edge(const Shape& shape, const Drawing& drawing);
// In the model's units.
double area_in_space(const Drawing& drawing);

}  // namespace glung::cases::nurbs
