// The one description of each format and type in which a caller may hold pixels.
#pragma once

#include <string_view>

#include "gl/api.hpp"
#include "image/pixels/pixel.hpp"

namespace glung::gl {

struct PixelFormat {
  PixelFormat(GLenum format_name, GLenum type_name);

  bool is_known() const { return pixel.components > 0 && pixel.type.bits > 0; }
  // Each packed type goes with certain formats only.
  bool is_consistent() const;

  GLenum format;
  GLenum type;
  std::string_view channels;  // As in image/mipmap/channels.hpp; empty for depth and indices.
  image::Pixel pixel;
};

}  // namespace glung::gl
