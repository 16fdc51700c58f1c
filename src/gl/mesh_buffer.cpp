#include "gl/mesh_buffer.hpp"

#include <cstddef>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/state.hpp"

namespace glung::gl {
namespace {

using mesh::Vertex;
using Float4 = std::array<float, 4>;

struct Layout {
  GLint size;
  std::size_t offset;
};
constexpr std::array<Layout, mesh::attribute::count> layouts = {{
    {3, offsetof(Vertex, position)},
    {3, offsetof(Vertex, normal)},
    {2, offsetof(Vertex, texcoord)},
    {4, offsetof(Vertex, colour)},
}};

// GL takes an offset into a buffer as a pointer.
const void* as_pointer(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

template <class T>
GLsizeiptr bytes_of(const std::vector<T>& values) {
  return static_cast<GLsizeiptr>(values.size() * sizeof(T));
}

class VertexArrayScope {
 public:
  explicit VertexArrayScope(GLuint name) { GL(glBindVertexArray)(name); }
  ~VertexArrayScope() { GL(glBindVertexArray)(outer_); }

 private:
  GLuint outer_ = integer(GL_VERTEX_ARRAY_BINDING);
};

class ArrayBufferScope {
 public:
  explicit ArrayBufferScope(GLuint name) { GL(glBindBuffer)(GL_ARRAY_BUFFER, name); }
  ~ArrayBufferScope() { GL(glBindBuffer)(GL_ARRAY_BUFFER, outer_); }

 private:
  GLuint outer_ = integer(GL_ARRAY_BUFFER_BINDING);
};

// Gives a location that has no array a constant value.
class ConstantScope {
 public:
  ConstantScope(int location, const Float4& value) : location_(location) {
    GL(glGetVertexAttribfv)(location, GL_CURRENT_VERTEX_ATTRIB, outer_.data());
    if (outer_ == value) {
      location_ = -1;
    } else {
      GL(glVertexAttrib4fv)(location, value.data());
    }
  }
  ~ConstantScope() {
    if (location_ >= 0) GL(glVertexAttrib4fv)(location_, outer_.data());
  }

 private:
  int location_;
  Float4 outer_ = {0, 0, 0, 1};
};

}  // namespace

bool can_draw_buffers() {
  return Version().at_least(3, 0);
}

MeshBuffer::MeshBuffer() {
  if (Context().profile == Profile::compatibility) GL(glGenBuffers)(1, &repeated_);
  GL(glGenVertexArrays)(1, &vertex_array_);
  GL(glGenBuffers)(1, &vertices_);
  GL(glGenBuffers)(1, &indices_);
}

MeshBuffer::~MeshBuffer() {
  GL(glDeleteVertexArrays)(1, &vertex_array_);
  GL(glDeleteBuffers)(1, &vertices_);
  GL(glDeleteBuffers)(1, &indices_);
  GL(glDeleteBuffers)(1, &repeated_);
}

void MeshBuffer::upload(const mesh::Mesh& mesh, mesh::Attributes own, Use use) {
  const GLenum usage = use == Use::once ? GL_STREAM_DRAW : GL_STATIC_DRAW;
  const VertexArrayScope vertex_array(vertex_array_);
  const ArrayBufferScope buffer(vertices_);
  GL(glBufferData)(GL_ARRAY_BUFFER, bytes_of(mesh.vertices), mesh.vertices.data(), usage);

  GL(glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, indices_);
  const auto index_bytes = static_cast<GLsizeiptr>(mesh.index_count() * sizeof(mesh::Index));
  GL(glBufferData)(GL_ELEMENT_ARRAY_BUFFER, index_bytes, nullptr, usage);
  GLintptr offset = 0;
  int* count = counts_.data();
  for (const auto* list : {&mesh.triangles, &mesh.lines, &mesh.points}) {
    *count++ = static_cast<int>(list->size());
    if (list->empty()) continue;
    GL(glBufferSubData)(GL_ELEMENT_ARRAY_BUFFER, offset, bytes_of(*list), list->data());
    offset += bytes_of(*list);
  }
  own_ = own;
  vertex_count_ = mesh.vertices.size();
}

void MeshBuffer::draw(const DrawInputs& inputs) {
  const auto& [position, n, t, rgba] = inputs.current;
  const std::array<Float4, mesh::attribute::count> values = {
      {{}, {n.x, n.y, n.z, 1}, {t.x, t.y, 0, 1}, rgba}};
  Locations arrays;
  for (std::size_t i = 0; i < arrays.size(); ++i) arrays[i] = own_[i] ? inputs.locations[i] : -1;
  const VertexArrayScope vertex_array(vertex_array_);
  if (arrays != enabled_) point_arrays(arrays);

  std::array<std::optional<ConstantScope>, mesh::attribute::count> constants;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    const int location = inputs.locations[i];
    if (own_[i] || location < 0) continue;
    if (location == 0 && repeated_ != 0) {
      repeat_at_location_0(values[i]);
      enabled_[i] = 0;
    } else {
      constants[i].emplace(location, values[i]);
    }
  }

  constexpr std::array<GLenum, 3> modes = {GL_TRIANGLES, GL_LINES, GL_POINTS};
  std::size_t offset = 0;
  for (std::size_t i = 0; i < modes.size(); ++i) {
    if (counts_[i] == 0) continue;
    GL(glDrawElements)(modes[i], counts_[i], GL_UNSIGNED_INT, as_pointer(offset));
    offset += counts_[i] * sizeof(mesh::Index);
  }
}

// In a compatibility context attribute 0 is what makes a vertex, and has no current value to set or
// read. So it gets an array, which repeats the value.
void MeshBuffer::repeat_at_location_0(const Float4& value) {
  std::array<Float4, 128> run;
  run.fill(value);
  const auto bytes = static_cast<GLsizeiptr>(vertex_count_ * sizeof value);
  const ArrayBufferScope buffer(repeated_);
  GL(glBufferData)(GL_ARRAY_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
  for (GLsizeiptr at = 0, step = sizeof run; at < bytes; at += step) {
    GL(glBufferSubData)(GL_ARRAY_BUFFER, at, std::min(step, bytes - at), run.data());
  }
  GL(glVertexAttribPointer)(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  GL(glEnableVertexAttribArray)(0);
}

void MeshBuffer::point_arrays(const Locations& wanted) {
  const ArrayBufferScope buffer(vertices_);
  for (const int location : enabled_) {
    if (location >= 0) GL(glDisableVertexAttribArray)(location);
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] < 0) continue;
    const auto [size, offset] = layouts[i];
    GL(glVertexAttribPointer)
    (wanted[i], size, GL_FLOAT, GL_FALSE, sizeof(Vertex), as_pointer(offset));
    GL(glEnableVertexAttribArray)(wanted[i]);
  }
  enabled_ = wanted;
}

}  // namespace glung::gl
