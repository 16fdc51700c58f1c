#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// The pixels as they are, in another layout. Not for bitmaps.
void copy_rows(const Source& source, const Target& target);

}  // namespace glung::image
