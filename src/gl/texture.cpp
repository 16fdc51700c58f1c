#include "gl/texture.hpp"

#include <algorithm>

#include "gl/state.hpp"
#include "image/mipmap/channels.hpp"

namespace glung::gl {
namespace {

using image::Extent;

int size_limit(GLenum name) {
  return std::max(integer(name), 1);
}

}  // namespace

Extent Texture::largest_size(const Extent& wanted, GLenum callers_type) const {
  // Mesa asks about the caller's type even where it uploads another, which shows with bitmaps.
  const bool like_mesa = context_.profile == Profile::compatibility;
  const GLenum type = like_mesa ? callers_type : format_.upload.type;
  if (context_.at_least(1, 1) || context_.profile == Profile::embedded || dimensions_ == 3) {
    for (Extent size = wanted;; size = size.halved()) {
      if (accepts(size, type)) return size;
      if (size == Extent{}) break;
    }
    if (dimensions_ == 3) return {};
  }
  // GL 1.0 has no proxies, and a proxy that refuses everything tells nothing about sizes.
  const int limit = size_limit(GL_MAX_TEXTURE_SIZE);
  return {std::min(wanted.width, limit), std::min(wanted.height, limit)};
}

bool Texture::accepts(const Extent& size, GLenum type) const {
  if (context_.profile == Profile::embedded) {  // ES has no proxies either.
    const GLenum limit = dimensions_ == 3 ? GL_MAX_3D_TEXTURE_SIZE
                         : is_cube_face() ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                          : GL_MAX_TEXTURE_SIZE;
    return context_.can_query(limit) && size.longest() <= size_limit(limit);
  }

  // Below three dimensions, Mesa's choice of proxy follows the target and not the builder.
  int dimensions = 2;
  GLenum proxy = GL_PROXY_TEXTURE_2D;
  if (dimensions_ == 3) {
    dimensions = 3;
    proxy = GL_PROXY_TEXTURE_3D;
  } else if (is_cube_face()) {
    proxy = GL_PROXY_TEXTURE_CUBE_MAP;
  } else if (target_ != GL_TEXTURE_2D && target_ != GL_PROXY_TEXTURE_2D) {
    dimensions = 1;
    proxy = GL_PROXY_TEXTURE_1D;
  }
  // No GL has such a texture, and Mesa's software drivers crash if asked about one.
  if (std::max({size.width, dimensions > 1 ? size.height : 1, size.depth}) > 1 << 20) return false;
  // Asking at level 1 makes GL consider the whole mipmap.
  specify(dimensions, proxy, 1, size.halved(), type, nullptr);
  GLint width = 0;
  GL(glGetTexLevelParameteriv)(proxy, 1, GL_TEXTURE_WIDTH, &width);
  return width != 0;
}

std::optional<GLenum> Texture::swizzled_target() const {
  if (context_.profile != Profile::core || !context_.at_least(3, 3)) return std::nullopt;
  switch (target_) {
    case GL_TEXTURE_1D:
    case GL_TEXTURE_2D:
    case GL_TEXTURE_3D:
    case GL_TEXTURE_1D_ARRAY:
    case GL_TEXTURE_2D_ARRAY: return target_;
    default: return is_cube_face() ? std::optional<GLenum>(GL_TEXTURE_CUBE_MAP) : std::nullopt;
  }
}

bool Texture::has_channel(GLenum size_name) const {
  GLint bits = 0;
  GL(glGetTexLevelParameteriv)(target_, 0, size_name, &bits);
  return bits != 0;
}

bool Texture::has_our_swizzle() const {
  const auto texture = swizzled_target();
  if (!texture) return false;
  Swizzle swizzle{};
  GL(glGetTexParameteriv)(*texture, GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
  return imitates_legacy_format(swizzle) && has_channel(GL_TEXTURE_RED_SIZE) &&
         !has_channel(GL_TEXTURE_BLUE_SIZE);
}

void Texture::set_swizzle(bool had_our_swizzle) const {
  const auto texture = swizzled_target();
  // A texture that had a legacy format, and now holds colours, loses that format's swizzle.
  if (!texture || !(format_.swizzle || (had_our_swizzle && has_channel(GL_TEXTURE_BLUE_SIZE))))
    return;
  const Swizzle swizzle = format_.swizzle.value_or(Swizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA});
  GL(glTexParameteriv)(*texture, GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
}

void Texture::upload(int level, const image::Source& texels, std::string_view channels) const {
  const GLenum type = format_.upload.type;
  if (!format_.needs_conversion || texels.data == nullptr) {
    return specify(dimensions_, target_, level, texels.size, type, texels.data);
  }
  const image::Image converted({format_.upload.pixel, texels.size});
  convert_channels(texels, channels, converted, format_.upload.channels);
  specify(dimensions_, target_, level, texels.size, type, converted.data);
}

void Texture::specify(int dimensions, GLenum target, int level, const Extent& size, GLenum type,
                      const void* pixels) const {
  const auto [width, height, depth] = size;
  const GLint internal = format_.internal;
  const GLenum format = format_.upload.format;
  if (dimensions == 1) {
    GL(glTexImage1D)(target, level, internal, width, 0, format, type, pixels);
  } else if (dimensions == 2) {
    GL(glTexImage2D)(target, level, internal, width, height, 0, format, type, pixels);
  } else {
    GL(glTexImage3D)(target, level, internal, width, height, depth, 0, format, type, pixels);
  }
}

bool Texture::is_cube_face() const {
  return target_ >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target_ <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

}  // namespace glung::gl
