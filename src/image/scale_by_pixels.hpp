#pragma once

#include "image/layout.hpp"

namespace glung::image {

inline constexpr int most_shrinkage_by_pixels = 256;  // In width.

// gluScaleImage's filter with a component in each lane, for sides up to longest_in_floats.
void scale_by_pixels(const Source& source, const Target& target, float bias);

}  // namespace glung::image
