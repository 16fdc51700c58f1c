// Whether a mesh is what a surface's trims and tolerance ask for, with no other mesh to say so.
// The shape must have a vertex map.
#pragma once

#include "tools/cases/nurbs_drawing.hpp"

namespace glung::cases::nurbs {

// Whether the drawing has the area and the border of what the trims keep, with no crack and
// with the surface's normals, and is nowhere far coarser than was asked. None of its triangles may
// be reversed.
bool fills_trims(const Shape& shape, const Drawing& drawing);

// Mesa's faults. Each is true only if the shape has the cause and the drawing shows the effect.
bool misreads_open_loop(const Shape& shape, const Drawing& drawing);
bool misreads_high_order(const Shape& shape, const Drawing& drawing);
// `full` shows the lattice, and must not be far finer than was asked.
bool drops_lattice(const Shape& shape, const Drawing& drawing, const Drawing& full);

}  // namespace glung::cases::nurbs
