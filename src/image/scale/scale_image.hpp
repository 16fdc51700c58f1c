#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// gluScaleImage's filter: a box at least one source pixel wide, on 16-bit samples, that wraps
// around the edges. The images have the same components, in any two types, and may overlap.
void scale(const Source& source, const Target& target);

// The same in three dimensions, between separate images, with no special rounding for halves.
void scale_volume(const Source& source, const Target& target);

}  // namespace glung::image
