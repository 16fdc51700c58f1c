// Draws sampled NURBS through GL's evaluators.
#pragma once

#include <span>

#include "nurbs/curve.hpp"
#include "nurbs/surface.hpp"

namespace glung::gl {

// The matrices and viewport in force.
nurbs::View current_view();

void draw_curve(const nurbs::Patches& patches, std::span<const nurbs::Stretch> stretches);
void draw_surface(const nurbs::Patches& patches, const nurbs::Layout& layout);

}  // namespace glung::gl
