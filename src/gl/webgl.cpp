// Finds GL in a browser, where there are no libraries to load. WebGL is ES 3 but for the mapping of
// buffers, so that is supplied here, on a copy of the bytes.
#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>

#include <map>
#include <string_view>
#include <vector>

#include "gl/api.hpp"

// libglux-legacy, or any other layer, stands in front of GL by defining this.
extern "C" glung::gl::Address eglGetProcAddress(const char* name);

// WebGL's own, which no layer replaces.
extern "C" {
std::remove_pointer_t<PFNGLGETINTEGERVPROC> emscripten_glGetIntegerv;
std::remove_pointer_t<PFNGLGETBUFFERPARAMETERIVPROC> emscripten_glGetBufferParameteriv;
std::remove_pointer_t<PFNGLGETBUFFERSUBDATAPROC> emscripten_glGetBufferSubData;
std::remove_pointer_t<PFNGLBUFFERSUBDATAPROC> emscripten_glBufferSubData;
}

namespace glung::gl {
namespace {

struct Mapping {
  GLintptr offset;
  GLbitfield access;
  std::vector<std::byte> bytes;
};

// By buffer. Emscripten's names are unique across contexts.
std::map<GLint, Mapping> mappings;

GLint buffer_on(GLenum target) {
  GLint name = 0;
  const GLenum binding = target == GL_ARRAY_BUFFER           ? GL_ARRAY_BUFFER_BINDING
                         : target == GL_ELEMENT_ARRAY_BUFFER ? GL_ELEMENT_ARRAY_BUFFER_BINDING
                         : target == GL_PIXEL_PACK_BUFFER    ? GL_PIXEL_PACK_BUFFER_BINDING
                         : target == GL_PIXEL_UNPACK_BUFFER  ? GL_PIXEL_UNPACK_BUFFER_BINDING
                         : target == GL_UNIFORM_BUFFER       ? GL_UNIFORM_BUFFER_BINDING
                                                             : target;
  emscripten_glGetIntegerv(binding, &name);
  return name;
}

template <class Integer>
void get_buffer_parameter(GLenum target, GLenum name, Integer* out) {
  GLint value = 0;
  if (name == GL_BUFFER_MAPPED || name == GL_BUFFER_ACCESS_FLAGS) {
    const auto mapping = mappings.find(buffer_on(target));
    if (mapping != mappings.end()) value = name == GL_BUFFER_MAPPED ? 1 : mapping->second.access;
  } else {
    emscripten_glGetBufferParameteriv(target, name, &value);
  }
  *out = value;
}

void* map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
  GLsizeiptr size = 0;
  get_buffer_parameter(target, GL_BUFFER_SIZE, &size);
  if (offset < 0 || length <= 0 || length > size - offset) return nullptr;
  const auto [place, is_new] =
      mappings.try_emplace(buffer_on(target), offset, access, std::vector<std::byte>(length));
  if (!is_new) return nullptr;
  emscripten_glGetBufferSubData(target, offset, length, place->second.bytes.data());
  return place->second.bytes.data();
}

GLboolean unmap_buffer(GLenum target) {
  const auto mapping = mappings.extract(buffer_on(target));
  if (mapping.empty()) return GL_FALSE;
  const auto& [offset, access, bytes] = mapping.mapped();
  if ((access & GL_MAP_WRITE_BIT) != 0)
    emscripten_glBufferSubData(target, offset, std::ssize(bytes), bytes.data());
  return GL_TRUE;
}

}  // namespace

Address find(const char* name) {
  return eglGetProcAddress(name);
}

Address find_in_system(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "glMapBufferRange") return reinterpret_cast<Address>(map_buffer_range);
  if (wanted == "glUnmapBuffer") return reinterpret_cast<Address>(unmap_buffer);
  if (wanted == "glGetBufferParameteriv")
    return reinterpret_cast<Address>(get_buffer_parameter<GLint>);
  if (wanted == "glGetBufferParameteri64v")
    return reinterpret_cast<Address>(get_buffer_parameter<GLint64>);
  return reinterpret_cast<Address>(emscripten_webgl_get_proc_address(name));
}

bool serves_every_context(const char* /*name*/) {
  return true;
}

}  // namespace glung::gl
#endif
