#include "gl/pixel_format.hpp"

namespace glung::gl {
namespace {

using image::Encoding;
using image::Type;

std::string_view channels_of(GLenum format) {
  switch (format) {
    case GL_RED: return "R";
    case GL_GREEN: return "G";
    case GL_BLUE: return "B";
    case GL_ALPHA: return "A";
    case GL_RG: return "RG";
    case GL_RGB: return "RGB";
    case GL_BGR: return "BGR";
    case GL_RGBA: return "RGBA";
    case GL_BGRA: return "BGRA";
    case GL_LUMINANCE: return "L";
    case GL_LUMINANCE_ALPHA: return "LA";
    default: return "";
  }
}

// A type that we do not know has no bits.
Type describe_type(GLenum type) {
  constexpr Encoding packed = Encoding::packed;
  constexpr bool reversed = true;
  constexpr bool scales_in_double = true;
  switch (type) {
    case GL_BITMAP: return {Encoding::bit, 1};
    case GL_UNSIGNED_BYTE: return {Encoding::unsigned_integer, 8};
    case GL_UNSIGNED_SHORT: return {Encoding::unsigned_integer, 16};
    case GL_UNSIGNED_INT: return {Encoding::unsigned_integer, 32};
    case GL_BYTE: return {Encoding::signed_integer, 8};
    case GL_SHORT: return {Encoding::signed_integer, 16};
    case GL_INT: return {Encoding::signed_integer, 32};
    case GL_HALF_FLOAT: return {Encoding::floating, 16};
    case GL_FLOAT: return {Encoding::floating, 32};
    case GL_UNSIGNED_BYTE_3_3_2: return {packed, 8, {3, 3, 2}};
    case GL_UNSIGNED_BYTE_2_3_3_REV: return {packed, 8, {3, 3, 2}, reversed, scales_in_double};
    case GL_UNSIGNED_SHORT_5_6_5: return {packed, 16, {5, 6, 5}};
    case GL_UNSIGNED_SHORT_5_6_5_REV: return {packed, 16, {5, 6, 5}, reversed, scales_in_double};
    case GL_UNSIGNED_SHORT_4_4_4_4: return {packed, 16, {4, 4, 4, 4}};
    case GL_UNSIGNED_SHORT_4_4_4_4_REV: return {packed, 16, {4, 4, 4, 4}, reversed};
    case GL_UNSIGNED_SHORT_5_5_5_1: return {packed, 16, {5, 5, 5, 1}};
    case GL_UNSIGNED_SHORT_1_5_5_5_REV: return {packed, 16, {5, 5, 5, 1}, reversed};
    case GL_UNSIGNED_INT_8_8_8_8: return {packed, 32, {8, 8, 8, 8}};
    case GL_UNSIGNED_INT_8_8_8_8_REV: return {packed, 32, {8, 8, 8, 8}, reversed};
    case GL_UNSIGNED_INT_10_10_10_2: return {packed, 32, {10, 10, 10, 2}};
    case GL_UNSIGNED_INT_2_10_10_10_REV: return {packed, 32, {10, 10, 10, 2}, reversed};
    default: return {Encoding::bit, 0};
  }
}

}  // namespace

PixelFormat::PixelFormat(GLenum format_name, GLenum type_name)
    : format(format_name),
      type(type_name),
      channels(channels_of(format)),
      pixel{describe_type(type), static_cast<int>(channels.size()),
            format == GL_COLOR_INDEX || format == GL_STENCIL_INDEX} {
  if (pixel.is_index || format == GL_DEPTH_COMPONENT) pixel.components = 1;
}

bool PixelFormat::is_consistent() const {
  if (!pixel.type.is_packed()) return true;
  return pixel.components == pixel.type.packed_components() && format != GL_BGR;
}

}  // namespace glung::gl
