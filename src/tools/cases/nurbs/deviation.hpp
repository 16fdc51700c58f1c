// How far a drawing lies from the true shape, in the space of the shape's tolerances: pixels, or
// the model's units. Each measure is a Hausdorff distance, taken at probes. It looks both ways, so
// that it sees a part that is missing as well as one that is astray. The shape must have a vertex
// map.
#pragma once

#include <optional>
#include <span>

#include "tools/cases/nurbs/drawing.hpp"
#include "tools/cases/nurbs/worst.hpp"

namespace glung::cases::nurbs {

// Distances under `precision` are not told apart, and the others may be off by as much.

// Between the triangles and the part of the surface that they stand for. In pixels, it is
// how long the gap from a triangle to the surface looks.
Deviation deviation_from_surface(const Shape& shape, const Drawing& drawing, double precision);
// The same for some of the triangles. The surface may still be near to any of the others.
Deviation deviation_of_triangles(const Shape& shape, const Drawing& drawing,
                                 std::span<const Drawing::Triangle> triangles, double precision);
// From the chord between two places to the surface: what any triangle on that chord has at least.
double deviation_of_chord(const Shape& shape, Vec2d from, Vec2d to, double precision);
// Between the border of a surface's drawing and its trims, or the sides of an untrimmed domain. A
// crack is a border too. No GLU refines a polyline, so an edge along one counts as right.
Deviation deviation_from_trims(const Shape& shape, const Drawing& drawing, double precision);
// Between a curve, or a range of it, and the segments.
Deviation deviation_from_curve(const Shape& shape, const Drawing& drawing, double precision,
                               std::optional<Box> range = {});

// Of the triangles' sides and the segments.
Deviation longest_edge(const Shape& shape, const Drawing& drawing);
// In the model's units.
double area_in_space(const Drawing& drawing);

}  // namespace glung::cases::nurbs
