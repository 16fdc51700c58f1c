// The box filter for images of a row or a column or two, which would leave a strip mostly empty.
#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

bool is_thin(const Extent& from, const Extent& to);

// Gives what box_filter() does.
void filter_thin_image(const Source& source, const Target& target, double bias);

}  // namespace glung::image
