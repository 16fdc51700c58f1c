// The two ratios at which gluScaleImage's filter needs no weights. The images do not overlap.
#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// The filter gives back each 16-bit sample, so only the type and the layout change.
void scale_to_same_size(const Source& source, const Target& target);

// Where width and height both shrink by exactly two, Mesa rounds the mean of four to nearest.
void scale_to_half(const Source& source, const Target& target);

}  // namespace glung::image
