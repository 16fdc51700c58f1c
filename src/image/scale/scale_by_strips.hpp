#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// gluScaleImage's filter with a row in each lane.
void scale_by_strips(const Source& source, const Target& target);

}  // namespace glung::image
