#include <algorithm>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/pixel_format.hpp"
#include "gl/pixel_store.hpp"
#include "glu/image_errors.hpp"
#include "image/scale.hpp"

using namespace glung;

GLint GLAPIENTRY gluScaleImage(GLenum format, GLsizei widthIn, GLsizei heightIn, GLenum typeIn,
                               const void* dataIn, GLsizei widthOut, GLsizei heightOut,
                               GLenum typeOut, GLvoid* dataOut) {
  if (widthIn == 0 || heightIn == 0 || widthOut == 0 || heightOut == 0) return 0;
  if (std::min({widthIn, heightIn, widthOut, heightOut}) < 0) return GLU_INVALID_VALUE;
  const auto in = gl::PixelFormat::describe(format, typeIn);
  const auto out = gl::PixelFormat::describe(format, typeOut);
  if (!in || !out) return GLU_INVALID_ENUM;
  if (!in->is_consistent() || !out->is_consistent()) return GLU_INVALID_OPERATION;
  if (dataIn == nullptr || dataOut == nullptr) return GLU_INVALID_VALUE;

  const auto version = gl::current_version();
  const auto unpack = store_for(version, gl::Direction::unpack, in->pixel, heightIn);
  const auto pack = store_for(version, gl::Direction::pack, out->pixel, heightOut);
  return unless_out_of_memory([&] {
    image::scale({{in->pixel, {widthIn, heightIn}, unpack}, static_cast<const std::byte*>(dataIn)},
                 {{out->pixel, {widthOut, heightOut}, pack}, static_cast<std::byte*>(dataOut)});
    return 0;
  });
}
