// From the caller's trim loops to the region that they keep.
#pragma once

#include "nurbs/error.hpp"
#include "nurbs/spline/bezier.hpp"
#include "nurbs/trim/region.hpp"

namespace glung::nurbs {

// Fills `kept`, within the domain of the patches, unless the loops are faulty. Spline trims are
// sampled about `spacing` apart, and are used up.
Error apply_trims(Shape& shape, const Patches& patches, float spacing, Edges& kept);

}  // namespace glung::nurbs
