#pragma once

#include "image/layout.hpp"

namespace glung::image {

// Makes the next mipmap level, of size source.size.halved(); an odd side loses its last pixels.
// The target is tightly packed, has the same pixels, and may start where a tight source starts.
void halve(const Source& source, const Target& target);

// What scale() gives for colours that stay unsigned bytes, or floats, when both sides shrink by
// exactly two.
void halve_through_16_bits(const Source& source, const Target& target);

}  // namespace glung::image
