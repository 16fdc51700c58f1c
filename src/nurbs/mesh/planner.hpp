// Decides how a surface is sampled and where it is cut: at knots and, where Mesa does so, in halves
// and into slabs that are monotone in v.
#pragma once

#include "nurbs/mesh/layout.hpp"

namespace glung::nurbs {

// Fills in the layout's pieces. The shape's trims are used up.
Error plan_surface(Shape& shape, Layout& layout);

}  // namespace glung::nurbs
