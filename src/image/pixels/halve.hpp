#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// Neither function swaps bytes.

// Makes the mipmap level after one of two or more pixels, of size source.size.halved(); an odd side
// loses its last pixels. The target has the same pixels, and is tightly packed if the source is one
// pixel wide. It may overwrite a tight source, if it starts `overrun` bytes before it.
void halve(const Source& source, const Target& target);

// What scale() gives for colours that stay unsigned bytes, floats or packed, when both sides shrink
// by exactly two.
void halve_through_16_bits(const Source& source, const Target& target);

}  // namespace glung::image
