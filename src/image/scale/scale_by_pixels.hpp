#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// gluScaleImage's filter with a pixel in each vector, for sides up to longest_in_floats.
void scale_by_pixels(const Source& source, const Target& target);

}  // namespace glung::image
