#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// The filter with which gluBuild2DMipmaps reaches a power of two: each output pixel is the mean of
// the area that it covers, in the image's own type. The images are flat, with the same pixels.
void resample(const Source& source, const Target& target);

}  // namespace glung::image
