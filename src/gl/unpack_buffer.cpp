#include "gl/unpack_buffer.hpp"

#include <cstring>

#include "gl/state.hpp"

namespace glung::gl {

UnpackBuffer::UnpackBuffer(const Context& context) : profile_(context.profile) {
  if (profile_ == Profile::embedded ? context.at_least(3, 0) : context.at_least(2, 1)) {
    name_ = integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
  }
}

UnpackBuffer::~UnpackBuffer() {
  if (is_bound()) GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, name_);
}

bool UnpackBuffer::can_read(const image::Layout& layout, std::size_t offset) {
  GLint size = 0;
  GLint is_mapped = GL_FALSE;
  GL(glGetBufferParameteriv)(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_SIZE, &size);
  GL(glGetBufferParameteriv)(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_MAPPED, &is_mapped);
  const std::size_t available = static_cast<GLuint>(size);
  return is_mapped == GL_FALSE && offset <= available && layout.end <= available - offset;
}

bool UnpackBuffer::read(const image::Target& copy, std::size_t offset) const {
  const auto start = static_cast<GLintptr>(offset + copy.begin);
  const auto length = static_cast<GLsizeiptr>(copy.end - copy.begin);
  if (profile_ != Profile::embedded) {
    // This also reads storage that was not made for mapping.
    GL(glGetBufferSubData)(GL_PIXEL_UNPACK_BUFFER, start, length, copy.row(0));
  } else {
    const void* mapped =
        GL(glMapBufferRange)(GL_PIXEL_UNPACK_BUFFER, start, length, GL_MAP_READ_BIT);
    if (mapped == nullptr) return false;
    std::memcpy(copy.row(0), mapped, length);
    GL(glUnmapBuffer)(GL_PIXEL_UNPACK_BUFFER);
  }
  GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
  return true;
}

}  // namespace glung::gl
