#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// The filter with which gluBuild2DMipmaps reaches powers of two: each output pixel is the mean of
// the area that it covers, in the image's own type. The images are flat, with the same pixels.
void area_filter(const Source& source, const Target& target);

}  // namespace glung::image
