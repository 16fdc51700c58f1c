// NURBS in a context.
#pragma once

#include "nurbs/error.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/shape.hpp"
#include "pipeline/context.hpp"

namespace glung::pipeline {

// The context's matrices, and GL's viewport.
nurbs::SamplingMatrices sampling_matrices(const Context& context);

// Returns the error of a shape that is faulty, and may still be drawn. Throws std::bad_alloc if the
// mesh cannot be held.
nurbs::Error draw(Context& context, nurbs::Shape shape, const nurbs::Settings& settings);

}  // namespace glung::pipeline
