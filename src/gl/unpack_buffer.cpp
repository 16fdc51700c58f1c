#include "gl/unpack_buffer.hpp"

#include <cstring>

#include "gl/state.hpp"

namespace glung::gl {
namespace {

constexpr GLint map_persistent_bit = 0x40;  // From GL 4.4.

GLint buffer_parameter(GLenum name) {
  GLint value = 0;
  GL(glGetBufferParameteriv)(GL_PIXEL_UNPACK_BUFFER, name, &value);
  return value;
}

// GL reads from a mapped buffer only if the mapping is persistent.
bool is_locked(const Context& context) {
  if (buffer_parameter(GL_BUFFER_MAPPED) == GL_FALSE) return false;
  const bool has_flags = context.major >= 3 || context.has_extension("GL_ARB_buffer_storage");
  return !has_flags || (buffer_parameter(GL_BUFFER_ACCESS_FLAGS) & map_persistent_bit) == 0;
}

bool read_by_mapping(GLintptr start, GLsizeiptr length, std::byte* out) {
  const void* mapped = GL(glMapBufferRange)(GL_PIXEL_UNPACK_BUFFER, start, length, GL_MAP_READ_BIT);
  if (mapped == nullptr) return false;
  std::memcpy(out, mapped, length);
  GL(glUnmapBuffer)(GL_PIXEL_UNPACK_BUFFER);
  return true;
}

// ES can read a buffer only by mapping it. The caller's may be mapped already, or not be made for
// reading, so this maps a copy, which it leaves unbound.
bool read_by_copying(GLuint buffer, GLintptr start, GLsizeiptr length, std::byte* out) {
  const GLint callers_binding =
      integer(GL_COPY_READ_BUFFER);  // The binding has the name of its target.
  GLuint copy = 0;
  GL(glGenBuffers)(1, &copy);
  GL(glBindBuffer)(GL_COPY_READ_BUFFER, buffer);
  GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, copy);
  GL(glBufferData)(GL_PIXEL_UNPACK_BUFFER, length, nullptr, GL_STREAM_READ);
  GL(glCopyBufferSubData)(GL_COPY_READ_BUFFER, GL_PIXEL_UNPACK_BUFFER, start, 0, length);
  const bool is_read = read_by_mapping(0, length, out);
  GL(glDeleteBuffers)(1, &copy);
  GL(glBindBuffer)(GL_COPY_READ_BUFFER, callers_binding);
  return is_read;
}

}  // namespace

UnpackBuffer::UnpackBuffer(const Context& context) : context_(context) {
  if (context.can_query(GL_PIXEL_UNPACK_BUFFER_BINDING)) {
    name_ = integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
  }
}

UnpackBuffer::~UnpackBuffer() {
  if (is_bound()) GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, name_);
}

std::optional<image::Image> UnpackBuffer::read(const image::Layout& layout,
                                               std::size_t offset) const {
  const bool is_es_2 = context_.is_embedded && context_.major < 3;
  if (is_es_2 && !context_.has_extension("GL_EXT_map_buffer_range")) return std::nullopt;
  const std::size_t size = static_cast<GLuint>(buffer_parameter(GL_BUFFER_SIZE));
  if (offset > size || layout.end > size - offset || is_locked(context_)) return std::nullopt;

  image::Image copy(layout);
  const auto start = static_cast<GLintptr>(offset + layout.begin);
  const auto length = static_cast<GLsizeiptr>(layout.end - layout.begin);
  if (!context_.is_embedded) {
    GL(glGetBufferSubData)(GL_PIXEL_UNPACK_BUFFER, start, length, copy.row(0));
  } else if (!(is_es_2 ? read_by_mapping(start, length, copy.row(0))
                       : read_by_copying(name_, start, length, copy.row(0)))) {
    return std::nullopt;
  }
  GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
  return copy;
}

}  // namespace glung::gl
