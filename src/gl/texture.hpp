#pragma once

#include "gl/context.hpp"
#include "gl/texture_format.hpp"
#include "image/pixels/layout.hpp"

namespace glung::gl {

// The bound texture, as a builder of one, two or three dimensions loads it.
class Texture {
 public:
  Texture(const Context& context, int dimensions, GLenum target, const TextureFormat& format)
      : context_(context), dimensions_(dimensions), target_(target), format_(format) {}

  // `wanted`, whose sides are powers of two, halved until GL accepts it.
  image::Extent largest_size(const image::Extent& wanted, GLenum callers_type) const;

  // Whether it looks as it does after we gave it a legacy format. Any other swizzle is the
  // caller's.
  bool has_our_swizzle() const;
  // Comes after the uploads, with what has_our_swizzle() said before them.
  void set_swizzle(bool had_our_swizzle) const;

  // GL unpacks the texels by its current modes. If the format needs conversion, those must be
  // tight.
  void upload(int level, const image::Source& texels, std::string_view channels) const;

 private:
  void specify(int dimensions, GLenum target, int level, const image::Extent& size, GLenum type,
               const void* pixels) const;
  bool accepts(const image::Extent& size, GLenum type) const;
  // The target that takes a swizzle, on a core context that has swizzles.
  std::optional<GLenum> swizzled_target() const;
  bool has_channel(GLenum size_name) const;
  bool is_cube_face() const;

  const Context& context_;
  int dimensions_;
  GLenum target_;
  const TextureFormat& format_;
};

}  // namespace glung::gl
