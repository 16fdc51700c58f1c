// The steps in u and v that a part of a patch really needs, from the curvature of the surface.
#pragma once

#include "nurbs/sample/probe.hpp"

namespace glung::nurbs {

// For the error criterion. Along a direction in which the surface is straight, the step is longer
// than the box. The steps are an estimate from a few points, so the mesh has still to be checked.
Vec2f fitted_steps(Probe& probe, PatchIndex patch, std::array<int, 2> order, const Box& box);

}  // namespace glung::nurbs
