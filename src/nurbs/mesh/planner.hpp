// Decides where a surface is cut: at knots, in halves, and into slabs that are monotone in v. These
// are the places where Mesa cuts it.
#pragma once

#include "nurbs/mesh/layout.hpp"

namespace glung::nurbs {

// Fills in the layout's pieces. The shape's trims are used up.
void plan_surface(Shape& shape, Layout& layout);

}  // namespace glung::nurbs
