#pragma once

#include <span>

#include "nurbs/error.hpp"
#include "nurbs/pool.hpp"
#include "nurbs/spline/shape.hpp"

namespace glung::nurbs {

// The first fault of a knot vector, in the order in which GLU looks for them.
Error check_knots(std::span<const float> knots, int order);

// Whether the knots that are repeated too often along an axis hide no part of the spline, because
// the control points between them coincide. Rounding a CAD model's tiny spans to float leaves such
// knots.
bool repeats_are_harmless(const Source& source, Axis axis);

// Where the domain that all maps share is cut into spans: its ends and every distinct knot between
// them. Fewer than two if they share none. The maps' knots that nearly coincide are moved together.
PooledVector<float> merge_knots(std::span<Spline> maps, Axis axis);

}  // namespace glung::nurbs
