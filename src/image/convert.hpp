// Copies of an image in another layout, type or set of channels.
#pragma once

#include <string_view>

#include "image/layout.hpp"

namespace glung::image {

// The pixels as they are, in another layout. Not for bitmaps.
void copy_rows(const Source& source, const Target& target);

// The same in this machine's byte order, into a tightly packed Image.
void copy_unswapped(const Source& source, const Target& target);

// Channels are named by a letter each, in memory order: R, G, B, A, L for luminance, and the
// constants 0 and 1.

// Where channel `wanted` (R, G, B or A) stands among `channels`, or npos.
std::size_t find_channel(std::string_view channels, char wanted);

// A tight copy of a colour image, in a type that is not packed and with other channels. Those that
// the source lacks are filled in as GL would. The source needs no swapping.
Image convert(const Source& source, std::string_view channels, const Type& type,
              std::string_view wanted);

}  // namespace glung::image
