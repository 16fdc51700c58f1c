#include "gl/version.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "base/word_list.hpp"

namespace glung::gl {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

int take_number(const char*& text) {
  int number = 0;
  for (; is_digit(*text) && number < 100; ++text) number = 10 * number + (*text - '0');
  return number;
}

// The versions of GL and of ES that brought some state, with 21 for 2.1, and the extensions that
// give it to earlier ones.
struct Origin {
  int gl, es;
  std::array<const char*, 3> extensions = {};
};

Origin origin_of(GLenum name) {
  constexpr int never = 10'000;
  switch (name) {
    case GL_UNPACK_ROW_LENGTH:
    case GL_UNPACK_SKIP_ROWS:
    case GL_UNPACK_SKIP_PIXELS: return {10, 30, {"GL_EXT_unpack_subimage"}};
    case GL_PACK_ROW_LENGTH:
    case GL_PACK_SKIP_ROWS:
    case GL_PACK_SKIP_PIXELS: return {10, 30, {"GL_NV_pack_subimage"}};
    case GL_UNPACK_SWAP_BYTES:
    case GL_UNPACK_LSB_FIRST:
    case GL_PACK_SWAP_BYTES:
    case GL_PACK_LSB_FIRST: return {10, never};
    case GL_UNPACK_IMAGE_HEIGHT:
    case GL_UNPACK_SKIP_IMAGES: return {12, 30, {"GL_EXT_texture3D"}};
    case GL_PACK_IMAGE_HEIGHT:
    case GL_PACK_SKIP_IMAGES: return {12, never, {"GL_EXT_texture3D"}};
    case GL_MAX_3D_TEXTURE_SIZE: return {12, 30, {"GL_EXT_texture3D", "GL_OES_texture_3D"}};
    case GL_MAX_CUBE_MAP_TEXTURE_SIZE:
      return {13, 20, {"GL_ARB_texture_cube_map", "GL_OES_texture_cube_map"}};
    case GL_PIXEL_UNPACK_BUFFER_BINDING:
      return {21,
              30,
              {"GL_ARB_pixel_buffer_object", "GL_EXT_pixel_buffer_object",
               "GL_NV_pixel_buffer_object"}};
    default: return {10, 10};
  }
}

}  // namespace

// The text is like "4.5 (Core Profile) Mesa 22.3.6", "OpenGL ES 3.2 Mesa" or "OpenGL ES-CM 1.1".
Version::Version(GetString get_string) : get_string_(get_string) {
  const char* text = get_string(GL_VERSION);
  if (text == nullptr) return;
  is_embedded = std::string_view(text).starts_with("OpenGL ES");
  while (*text != '\0' && !is_digit(*text)) ++text;
  major = std::max(take_number(text), 1);
  if (*text == '.') minor = take_number(++text);
}

bool Version::has_extension(const char* name) const {
  return has_word(get_string_(GL_EXTENSIONS), name);
}

bool Version::can_query(unsigned name) const {
  if (!exists()) return false;
  const auto [gl, es, extensions] = origin_of(name);
  const int since = is_embedded ? es : gl;
  return at_least(since / 10, since % 10) || std::ranges::any_of(extensions, [&](const char* one) {
           return one != nullptr && has_extension(one);
         });
}

}  // namespace glung::gl
