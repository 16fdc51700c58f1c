// From the caller's trim loops to the region that they keep.
#pragma once

#include "nurbs/error.hpp"
#include "nurbs/spline/bezier.hpp"
#include "nurbs/trim/region.hpp"
#include "nurbs/trim/tracer.hpp"

namespace glung::nurbs {

// Fills `kept` with what the loops wind round counter-clockwise, within the domain of the patches.
// It does so even if they cross or are wound the wrong way, which is an error. Only a wide gap
// leaves nothing, as on Mesa.
Error apply_trims(const Tracer& tracer, const TrimSampling& sampling, const Patches& patches,
                  Edges& kept);

}  // namespace glung::nurbs
