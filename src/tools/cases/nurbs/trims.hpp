// Whether a mesh is what a surface's trims and tolerance ask for, with no other mesh to say so.
// The shape must have a vertex map.
#pragma once

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

// Whether the drawing has the area and the border of what the trims keep in view, with no crack and
// with the surface's normals, and is nowhere far coarser than was asked. None of its triangles may
// be reversed.
bool fills_trims(const Shape& shape, const Drawing& drawing);

// Mesa's faults. Each is true only if the shape has the cause and the drawing shows the effect.
bool misreads_open_loop(const Shape& shape, const Drawing& drawing);
bool misreads_high_order(const Shape& shape, const Drawing& drawing);
// In these two, `full` shows the lattice, and must not be far finer than was asked.
bool overlaps_itself(const Shape& shape, const Drawing& drawing, const Drawing& full);
bool drops_lattice(const Shape& shape, const Drawing& drawing, const Drawing& full);
// Mesa may take a point of its lattice that lies on a trim's edge, and split the edge there or lay
// a flat triangle along it. This counts the drawing's points on the other's border that the other
// lacks.
std::ptrdiff_t extra_points_on_trims(const Shape& shape, const Drawing& drawing,
                                     const Drawing& other);

}  // namespace glung::cases::nurbs
