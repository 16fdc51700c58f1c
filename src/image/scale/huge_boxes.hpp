#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// Whether a box holds so many pixels that Mesa's float sums drift visibly, or even stop growing.
bool has_huge_boxes(const Extent& from, const Extent& to);

// The box filter with totals in double precision, rounded to nearest.
void filter_huge_boxes(const Source& source, const Target& target);

}  // namespace glung::image
