// NURBS in a context.
#pragma once

#include "nurbs/error.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/shape.hpp"
#include "pipeline/context.hpp"

namespace glung::pipeline {

// The context's matrices, and GL's viewport.
nurbs::View current_view(const Context& context);

// Each throws std::bad_alloc if the mesh cannot be held. A surface returns the fault of its trims.
void draw_curve(Context& context, const nurbs::Shape& shape, const nurbs::Settings& settings);
nurbs::Error draw_surface(Context& context, const nurbs::Shape& shape,
                          const nurbs::Settings& settings);

}  // namespace glung::pipeline
