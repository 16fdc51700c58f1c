// Puts a level into the channels and the type that a core or ES context takes.
#pragma once

#include <string_view>

#include "image/pixels/layout.hpp"

namespace glung::image {

// Channels are named by a letter each, in memory order: R, G, B, A, L for luminance, and the
// constants 0 and 1.

// Where channel `wanted` (R, G, B or A) stands among `channels`, or npos.
std::size_t find_channel(std::string_view channels, char wanted);

// Copies a colour image into a type that is not packed, and the channels wanted. Those that the
// source lacks are filled in as GL would. Neither image needs swapping.
void convert_channels(const Source& source, std::string_view channels, const Target& target,
                      std::string_view wanted);

}  // namespace glung::image
