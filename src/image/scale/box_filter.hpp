#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// The filter of gluScaleImage, and of the 1D and 3D builders: each output pixel is the mean of the
// 16-bit samples in a box round it. The images have the same components, in any two types, and do
// not overlap. Mesa adds `bias` to each total before it divides by the box's area and truncates.
void box_filter(const Source& source, const Target& target, double bias = 0.5);

}  // namespace glung::image
