// Draws sampled NURBS through GL's evaluators.
#pragma once

#include "nurbs/curve.hpp"
#include "nurbs/surface.hpp"

namespace glung::gl {

// The matrices and viewport in force.
nurbs::View current_view();

void draw_curve(const nurbs::Patches& patches, const nurbs::CurveLayout& layout);
void draw_surface(const nurbs::Patches& patches, const nurbs::SurfaceLayout& layout);

}  // namespace glung::gl
