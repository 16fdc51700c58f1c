// Draws sampled NURBS through GL's evaluators, or with ours where that gives the same sooner.
#pragma once

#include <optional>

#include "nurbs/mesh/layout.hpp"

namespace glung::gl {

// The matrices and viewport in force.
nurbs::SamplingMatrices sampling_matrices();

// If GL is selecting by its fixed pipeline, a matrix to clip space by which culling changes no hit.
std::optional<Matrix4f> picking_volume();

void draw(const nurbs::Layout& layout);

}  // namespace glung::gl
