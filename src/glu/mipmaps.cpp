#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/pixel_format.hpp"
#include "gl/pixel_store.hpp"
#include "gl/texture.hpp"
#include "gl/unpack_buffer.hpp"
#include "glu/image_work.hpp"
#include "image/mipmap/mip_chain.hpp"

using namespace glung;

namespace {

using image::Extent;
using image::MipChain;

// The image is level `first`; levels `base` to `max` are loaded.
struct Levels {
  int first, base, max;
};

struct Request {
  int dimensions;
  GLenum target;
  GLint internal_format;
  Extent size;
  GLenum format;
  GLenum type;
  const void* data;
  std::optional<Levels> levels = std::nullopt;  // Without them, the image is resized to fit.
};

// How often the image can be halved. Only the sides that are powers of two count: -1 if none is.
int halvings(const Extent& size, int dimensions) {
  int most = -1;
  for (int axis = 0; axis < dimensions; ++axis) {
    const auto side = static_cast<unsigned>(size.sides()[axis]);
    if (std::has_single_bit(side)) most = std::max(most, std::countr_zero(side));
  }
  return most;
}

GLint check(const Request& request, const gl::PixelFormat& pixels) {
  const Extent size = request.size;
  if (!pixels.is_known() || request.format == GL_STENCIL_INDEX) return GLU_INVALID_ENUM;
  if (!pixels.is_consistent()) return GLU_INVALID_OPERATION;
  if (std::min({size.width, size.height, size.depth}) < 1) return GLU_INVALID_VALUE;
  if (request.dimensions == 3 && request.type == GL_BITMAP) return GLU_INVALID_ENUM;
  if (!request.levels) return 0;
  const auto [first, base, max] = *request.levels;
  const std::int64_t last = std::int64_t{first} + halvings(size, request.dimensions);
  return 0 <= base && first <= base && base <= max && max <= last ? 0 : GLU_INVALID_VALUE;
}

// Core and ES contexts have no colour indices. ES has no 1D textures, and may have no 3D ones.
bool can_build(const gl::Context& context, const Request& request) {
  if (context.profile == gl::Profile::compatibility) return true;
  if (request.format == GL_COLOR_INDEX) return false;
  if (context.profile == gl::Profile::core || request.dimensions == 2) return true;
  return request.dimensions == 3 && context.can_query(GL_MAX_3D_TEXTURE_SIZE);
}

GLint load(const Request& request, const gl::Context& context, const image::Source& source,
           const image::PixelStore& store) {
  const bool widens = is_widened(source.pixel, request.dimensions);
  const gl::PixelFormat pixels(request.format, widens ? GL_UNSIGNED_SHORT : request.type);
  const gl::TextureFormat format = choose_texture_format(context, request.internal_format, pixels);
  const gl::Texture texture(context, request.dimensions, request.target, format);

  Extent size = source.size;
  if (!request.levels) size = texture.largest_size(nearest_powers_of_two(size), request.type);
  const Levels levels =
      request.levels ? *request.levels : Levels{0, 0, halvings(size, request.dimensions)};
  // GL takes null for "leave the texels undefined", which will do if we need none of them.
  const bool needs_pixels = widens || size != source.size || levels.max > levels.first;
  if (source.data == nullptr && needs_pixels) return GLU_INVALID_VALUE;

  MipChain chain(source, request.dimensions, size);
  gl::Unpacking unpacking(store);
  const bool had_our_swizzle = texture.has_our_swizzle();
  for (int level = levels.first;; ++level, chain.descend()) {
    if (level < levels.base) continue;
    if (format.needs_conversion || !chain.is_source()) unpacking.make_tight();
    texture.upload(level, chain.level(), pixels.channels);
    if (level == levels.max) break;
  }
  texture.set_swizzle(had_our_swizzle);
  return 0;
}

GLint build(const Request& request) {
  const gl::PixelFormat pixels(request.format, request.type);
  if (const GLint error = check(request, pixels)) return error;
  const gl::Context context;
  if (!context.exists() || !can_build(context, request)) return GLU_INVALID_OPERATION;

  return run_image_work([&]() -> GLint {
    const auto store = gl::pixel_store(context, gl::Direction::unpack, request.dimensions);
    const image::Layout layout(pixels.pixel, request.size, store);
    const gl::UnpackBuffer buffer(context);
    if (!buffer.is_bound()) {
      return load(request, context, {static_cast<const std::byte*>(request.data), layout}, store);
    }
    const auto copy = buffer.read(layout, reinterpret_cast<std::uintptr_t>(request.data));
    return copy ? load(request, context, *copy, store) : GLU_INVALID_OPERATION;
  });
}

}  // namespace

GLint GLAPIENTRY gluBuild1DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                   GLenum format, GLenum type, const void* data) {
  return build({1, target, internalFormat, {width}, format, type, data});
}

GLint GLAPIENTRY gluBuild2DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                   GLsizei height, GLenum format, GLenum type, const void* data) {
  return build({2, target, internalFormat, {width, height}, format, type, data});
}

GLint GLAPIENTRY gluBuild3DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                   GLsizei height, GLsizei depth, GLenum format, GLenum type,
                                   const void* data) {
  return build({3, target, internalFormat, {width, height, depth}, format, type, data});
}

GLint GLAPIENTRY gluBuild1DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                        GLenum format, GLenum type, GLint level, GLint base,
                                        GLint max, const void* data) {
  return build({1, target, internalFormat, {width}, format, type, data, {{level, base, max}}});
}

GLint GLAPIENTRY gluBuild2DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                        GLsizei height, GLenum format, GLenum type, GLint level,
                                        GLint base, GLint max, const void* data) {
  const Extent size = {width, height};
  return build({2, target, internalFormat, size, format, type, data, {{level, base, max}}});
}

GLint GLAPIENTRY gluBuild3DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                        GLsizei height, GLsizei depth, GLenum format, GLenum type,
                                        GLint level, GLint base, GLint max, const void* data) {
  const Extent size = {width, height, depth};
  return build({3, target, internalFormat, size, format, type, data, {{level, base, max}}});
}
