#include "gl/mesh_buffer.hpp"

#include <cstddef>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "gl/state.hpp"

namespace glung::gl {
namespace {

using mesh::Vertex;
using Float4 = std::array<float, 4>;

// GL takes an offset into a buffer as a pointer.
const void* as_pointer(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

GLsizeiptr bytes_of(const auto& values) {
  return static_cast<GLsizeiptr>(values.size() * sizeof values[0]);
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

Batch::Values values_of(const Vertex& vertex) {
  const auto& [p, n, t, rgba] = vertex;
  return {simd::Float4{p.x, p.y, p.z, 1}, simd::Float4{n.x, n.y, n.z, 1},
          simd::Float4{t.x, t.y, 0, 1}, simd::load<4>(rgba.data())};
}

bool ProgramQuery::is_bound() {
  constexpr GLenum program_pipeline_binding = 0x825A;
  if (integer(GL_CURRENT_PROGRAM) != 0) return true;
  if (!offers_pipelines_) {
    const Version version;
    offers_pipelines_ = version.at_least(version.is_embedded ? 3 : 4, 1) ||
                        lists_extension("GL_ARB_separate_shader_objects") ||
                        lists_extension("GL_EXT_separate_shader_objects");
  }
  return *offers_pipelines_ && integer(program_pipeline_binding) != 0;
}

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
  mesh::Index first = 0;
  auto* part = parts_.data();
  mesh.for_each_list([&](Primitive primitive, const std::vector<mesh::Index>& list) {
    *part++ = {primitive, first, static_cast<mesh::Index>(list.size())};
    if (list.empty()) return;
    const auto offset = static_cast<GLintptr>(first * sizeof first);
    GL(glBufferSubData)(GL_ELEMENT_ARRAY_BUFFER, offset, bytes_of(list), list.data());
    first += static_cast<mesh::Index>(list.size());
  });
  layouts_ = {{{3, sizeof(Vertex), offsetof(Vertex, position)},
               {3, sizeof(Vertex), offsetof(Vertex, normal)},
               {2, sizeof(Vertex), offsetof(Vertex, texcoord)},
               {4, sizeof(Vertex), offsetof(Vertex, colour)}}};
  own_ = own;
  vertex_count_ = mesh.vertices.size();
}

void MeshBuffer::upload(const Batch& batch, std::span<const mesh::Index> indices) {
  own_ = batch.varying;
  vertex_count_ = batch.size();
  const GLsizeiptr column_bytes = bytes_of(batch.columns[0]);
  const VertexArrayScope vertex_array(vertex_array_);
  const ArrayBufferScope buffer(vertices_);
  const GLsizeiptr bytes = std::popcount(batch.varying) * column_bytes;
  GL(glBufferData)(GL_ARRAY_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
  GLintptr offset = 0;
  for (std::size_t i = 0; i < layouts_.size(); ++i) {
    if (!own_[i]) continue;
    layouts_[i] = {4, 0, static_cast<std::size_t>(offset)};
    GL(glBufferSubData)(GL_ARRAY_BUFFER, offset, column_bytes, batch.columns[i].data());
    offset += column_bytes;
  }
  GL(glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, indices_);
  GL(glBufferData)(GL_ELEMENT_ARRAY_BUFFER, bytes_of(indices), indices.data(), GL_STREAM_DRAW);
}

void MeshBuffer::draw(const DrawInputs& inputs, std::span<const mesh::Assembly::Part> parts) {
  const auto values =
      std::bit_cast<std::array<Float4, mesh::attribute::count>>(values_of(inputs.current));
  Locations arrays;
  for (std::size_t i = 0; i < arrays.size(); ++i) arrays[i] = own_[i] ? inputs.locations[i] : -1;
  const VertexArrayScope vertex_array(vertex_array_);
  if (arrays != enabled_ || layouts_ != pointed_) point_arrays(arrays);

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

  for (const auto& [primitive, first, count] : parts) {
    if (count == 0) continue;
    const void* const offset = as_pointer(first * sizeof first);
    GL(glDrawElements)(static_cast<GLenum>(primitive), count, GL_UNSIGNED_INT, offset);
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
    const auto [size, stride, offset] = layouts_[i];
    GL(glVertexAttribPointer)
    (wanted[i], size, GL_FLOAT, GL_FALSE, stride, as_pointer(offset));
    GL(glEnableVertexAttribArray)(wanted[i]);
  }
  enabled_ = wanted;
  pointed_ = layouts_;
}

}  // namespace glung::gl
