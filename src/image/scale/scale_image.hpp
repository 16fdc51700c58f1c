#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// What gluScaleImage does. The images are flat, have the same components in any two types, and may
// overlap.
void scale_image(const Source& source, const Target& target);

}  // namespace glung::image
