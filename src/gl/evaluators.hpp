// Draws sampled NURBS through GL's evaluators.
#pragma once

#include <optional>

#include "nurbs/sample/curve.hpp"
#include "nurbs/trim/surface.hpp"

namespace glung::gl {

// The matrices and viewport in force.
nurbs::View current_view();

// If GL is selecting by its fixed pipeline, a matrix to clip space by which culling changes no hit.
std::optional<Matrix4f> picking_volume();

void draw_curve(const nurbs::Patches& patches, const nurbs::CurveLayout& layout);
void draw_surface(const nurbs::Patches& patches, const nurbs::SurfaceLayout& layout);

}  // namespace glung::gl
