#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// scale_volume() with totals in double precision, rounded to nearest, for boxes of so many pixels
// that Mesa's float sums drift.
void scale_huge_boxes(const Source& source, const Target& target);

}  // namespace glung::image
