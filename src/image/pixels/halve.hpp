#pragma once

#include "image/pixels/layout.hpp"

namespace glung::image {

// Mesa rounds in one way for a mipmap level that has no depth, in another for one that has, and in
// a third in gluScaleImage. That one is offered for colours in unsigned bytes, floats or packed
// types.
enum class MeanRule { flat, volume, through_16_bits };

// halve() may overwrite a tight source with a tight target that starts this many bytes before it.
inline constexpr std::size_t in_place_lead = 64;

// Halves each side that is longer than 1; an odd side loses its last pixels. The images have the
// same pixels and no swapped bytes. The target is tight if the source is one pixel wide.
void halve(const Source& source, const Target& target, MeanRule rule);

}  // namespace glung::image
