// Whether a lit picture shows the meshes that were drawn, by a rasteriser of its own. A library can
// hand GL the right mesh and still spoil the picture, through the state in which it does so.
#pragma once

#include <span>

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

// A picture of the outlines of triangles, or of a mesh that reaches behind the eye, is not checked.
Fault check_picture(const Nurbs::Job& job, std::span<const Shape> shapes,
                    std::span<const Drawing> drawings, const harness::Trace& trace);

}  // namespace glung::cases::nurbs
