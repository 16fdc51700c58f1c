#include <algorithm>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/pixel_format.hpp"
#include "gl/pixel_store.hpp"
#include "glu/image_work.hpp"
#include "image/scale/scale_image.hpp"

using namespace glung;

GLint GLAPIENTRY gluScaleImage(GLenum format, GLsizei widthIn, GLsizei heightIn, GLenum typeIn,
                               const void* dataIn, GLsizei widthOut, GLsizei heightOut,
                               GLenum typeOut, GLvoid* dataOut) {
  if (widthIn == 0 || heightIn == 0 || widthOut == 0 || heightOut == 0) return 0;
  if (std::min({widthIn, heightIn, widthOut, heightOut}) < 0) return GLU_INVALID_VALUE;
  const gl::PixelFormat in(format, typeIn), out(format, typeOut);
  if (!in.is_known() || !out.is_known()) return GLU_INVALID_ENUM;
  if (!in.is_consistent() || !out.is_consistent()) return GLU_INVALID_OPERATION;
  if (dataIn == nullptr || dataOut == nullptr) return GLU_INVALID_VALUE;

  const gl::Version version;
  const auto unpack = pixel_store(version, gl::Direction::unpack, 2);
  const auto pack = pixel_store(version, gl::Direction::pack, 2);
  return run_image_work([&] {
    image::scale_image(
        {static_cast<const std::byte*>(dataIn), {in.pixel, {widthIn, heightIn}, unpack}},
        {static_cast<std::byte*>(dataOut), {out.pixel, {widthOut, heightOut}, pack}});
    return 0;
  });
}
