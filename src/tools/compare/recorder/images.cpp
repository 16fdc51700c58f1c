#include "tools/compare/recorder/call.hpp"

using namespace glung::compare;
using namespace glung::cases::images;

namespace {

// The limit of the program's driver, or 0 if the texture is too small to meet it.
int size_limit_for(const Images::Job& job) {
  const bool is_face =
      job.target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && job.target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
  GLint limit = 0;
  glGetIntegerv(dimensions(job) == 3 ? GL_MAX_3D_TEXTURE_SIZE
                : is_face            ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                     : GL_MAX_TEXTURE_SIZE,
                &limit);
  return std::max({job.width, job.height, job.depth}) > limit ? limit : 0;
}

void record_pixels(const recorder::Call& call, Images::Job job, const void* pixels) {
  if (call.is_inner()) return;
  job.unpack = current_pixel_store(Direction::unpack);
  job.pack = current_pixel_store(Direction::pack);
  GLint buffer = 0;
  if (job.call != Call::scale) {
    job.size_limit = size_limit_for(job);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer);
  }
  if (buffer != 0) return call.record({}, "the pixels were in a buffer object");

  const auto* const first = static_cast<const std::uint8_t*>(pixels);
  if (first != nullptr) job.pixels.assign(first, first + Images::input_size(job));
  call.record(std::move(job), recorder::omit_if_null(pixels));
}

Images::Job mipmaps(Call call, GLenum target, GLint internal_format, const Size& size,
                    GLenum format, GLenum type, const std::array<int, 3>& levels = {}) {
  return {.call = call,
          .target = target,
          .internal_format = internal_format,
          .format = format,
          .type = type,
          .width = size[0],
          .height = size[1],
          .depth = size[2],
          .level = levels[0],
          .base = levels[1],
          .max = levels[2]};
}

}  // namespace

GLint gluScaleImage(GLenum format, int width, int height, GLenum type, const void* in,
                    int out_width, int out_height, GLenum out_type, void* out) {
  INTERCEPT(gluScaleImage, nullptr);
  record_pixels(call,
                {.call = Call::scale,
                 .format = format,
                 .type = type,
                 .width = width,
                 .height = height,
                 .out_width = out_width,
                 .out_height = out_height,
                 .out_type = out_type},
                in);
  return forward(format, width, height, type, in, out_width, out_height, out_type, out);
}

GLint gluBuild1DMipmaps(GLenum target, GLint internal, int w, GLenum format, GLenum type,
                        const void* in) {
  INTERCEPT(gluBuild1DMipmaps, nullptr);
  record_pixels(call, mipmaps(Call::mipmaps_1d, target, internal, {w, 1, 1}, format, type), in);
  return forward(target, internal, w, format, type, in);
}

GLint gluBuild2DMipmaps(GLenum target, GLint internal, int w, int h, GLenum format, GLenum type,
                        const void* in) {
  INTERCEPT(gluBuild2DMipmaps, nullptr);
  record_pixels(call, mipmaps(Call::mipmaps_2d, target, internal, {w, h, 1}, format, type), in);
  return forward(target, internal, w, h, format, type, in);
}

GLint gluBuild3DMipmaps(GLenum target, GLint internal, int w, int h, int d, GLenum format,
                        GLenum type, const void* in) {
  INTERCEPT(gluBuild3DMipmaps, nullptr);
  record_pixels(call, mipmaps(Call::mipmaps_3d, target, internal, {w, h, d}, format, type), in);
  return forward(target, internal, w, h, d, format, type, in);
}

GLint gluBuild1DMipmapLevels(GLenum target, GLint internal, int w, GLenum format, GLenum type,
                             int level, int base, int max, const void* in) {
  INTERCEPT(gluBuild1DMipmapLevels, nullptr);
  record_pixels(
      call, mipmaps(Call::levels_1d, target, internal, {w, 1, 1}, format, type, {level, base, max}),
      in);
  return forward(target, internal, w, format, type, level, base, max, in);
}

GLint gluBuild2DMipmapLevels(GLenum target, GLint internal, int w, int h, GLenum format,
                             GLenum type, int level, int base, int max, const void* in) {
  INTERCEPT(gluBuild2DMipmapLevels, nullptr);
  record_pixels(
      call, mipmaps(Call::levels_2d, target, internal, {w, h, 1}, format, type, {level, base, max}),
      in);
  return forward(target, internal, w, h, format, type, level, base, max, in);
}

GLint gluBuild3DMipmapLevels(GLenum target, GLint internal, int w, int h, int d, GLenum format,
                             GLenum type, int level, int base, int max, const void* in) {
  INTERCEPT(gluBuild3DMipmapLevels, nullptr);
  record_pixels(
      call, mipmaps(Call::levels_3d, target, internal, {w, h, d}, format, type, {level, base, max}),
      in);
  return forward(target, internal, w, h, d, format, type, level, base, max, in);
}
