// The recorder's own GL calls. It links no GL library, which could take the place of the program's,
// and asks a context nothing that would leave an error for the program to find.
#include <string_view>

#include "gl/loader.hpp"
#include "tools/harness/opengl.hpp"

#define FIND(like, name) reinterpret_cast<decltype(&(like))>(glung::gl::find(name))

namespace {

// "4.5 (Core Profile) Mesa 22.3.6" or "OpenGL ES 3.2 Mesa 22.3.6". Versions sort as text.
bool is_known_to(std::string_view version, GLenum name) {
  const bool is_es = version.starts_with("OpenGL ES");
  switch (name) {
    case GL_VIEWPORT:
    case GL_MAX_TEXTURE_SIZE:
    case GL_MAX_CUBE_MAP_TEXTURE_SIZE:
    case GL_PACK_ALIGNMENT:
    case GL_UNPACK_ALIGNMENT: return true;
    case GL_PACK_SWAP_BYTES:
    case GL_UNPACK_SWAP_BYTES:
    case GL_PACK_LSB_FIRST:
    case GL_UNPACK_LSB_FIRST:
    case GL_PACK_IMAGE_HEIGHT:
    case GL_PACK_SKIP_IMAGES: return !is_es;
    case GL_PIXEL_UNPACK_BUFFER_BINDING: return version >= (is_es ? "OpenGL ES 3" : "2.1");
    default: return !is_es || version >= "OpenGL ES 3";
  }
}

}  // namespace

void glGetIntegerv(GLenum name, GLint* values) {
  static const auto get = FIND(glGetIntegerv, "glGetIntegerv");
  static const auto get_string = FIND(glGetString, "glGetString");
  const GLubyte* const version = get_string != nullptr ? get_string(GL_VERSION) : nullptr;
  if (version != nullptr && is_known_to(reinterpret_cast<const char*>(version), name)) {
    get(name, values);
  }
}

// For the matrices. A ported program keeps those in glux, which asks GL for any other program.
void glGetFloatv(GLenum name, GLfloat* values) {
  static const auto from_glux = FIND(glGetFloatv, "gluxGetFloatv");
  static const auto get = from_glux != nullptr ? from_glux : FIND(glGetFloatv, "glGetFloatv");
  if (get != nullptr) get(name, values);
}
