// Core and ES contexts lack many of the formats that GLU programs ask for. This finds others that
// sample the same.
#pragma once

#include <array>
#include <optional>

#include "gl/context.hpp"
#include "gl/pixel_format.hpp"

namespace glung::gl {

using Swizzle = std::array<GLint, 4>;

struct TextureFormat {
  GLint internal;
  // What GL is handed. Its channels are those to take from the caller's pixels, in its order.
  PixelFormat upload;
  bool needs_conversion = false;
  std::optional<Swizzle> swizzle = std::nullopt;
};

TextureFormat choose_texture_format(const Context& context, GLint internal,
                                    const PixelFormat& pixels);

// What a sampler makes of an internal format of GL 1.x whose colours are fractions, such as "RRR1"
// for luminance. Empty for any other format.
std::string_view sampled_channels(GLint internal);

// Whether choose_texture_format() ever asks for this swizzle.
bool imitates_legacy_format(const Swizzle& swizzle);

}  // namespace glung::gl
