// Copies between images of one size, which do not overlap.
#pragma once

#include "image/pixels/codecs.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

// Copies that many bytes of elements, and may reverse the bytes of each.
void copy_elements(const std::byte* from, std::byte* to, std::size_t bytes, const Type& type,
                   bool swaps);

// The same pixels in another layout or byte order. Not for bitmaps.
void copy_pixels(const Source& source, const Target& target);

// The same components in any type and layout, by way of samples in that range.
void convert_type(const Source& source, const Target& target,
                  SampleRange range = SampleRange::sixteen_bit);

}  // namespace glung::image
