// Draws meshes through buffer objects, and leaves GL's state as it was found.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "mesh/batch.hpp"

namespace glung::gl {

// The shader's location for each attribute; negative for one that it does not want.
using Locations = std::array<int, mesh::attribute::count>;

using Batch = mesh::Batch<mesh::attribute::count>;

// The attributes as a shader receives them.
Batch::Values values_of(const mesh::Vertex& vertex);

// What a draw takes from outside the mesh.
struct DrawInputs {
  const Locations& locations;
  const mesh::Vertex& current;  // supplies the attributes that are not the mesh's own
};

// Whether a GL context is current, and has vertex array objects.
bool can_draw_buffers();

// Asks one GL context whether it has a program, or a pipeline of programs, to draw with.
class ProgramQuery {
 public:
  bool is_bound();

 private:
  std::optional<bool> offers_pipelines_;
};

// Every call, the destructor's too, needs the same GL context, for which can_draw_buffers() holds.
class MeshBuffer {
 public:
  enum class Use { once, often };

  MeshBuffer();
  ~MeshBuffer();
  MeshBuffer(const MeshBuffer&) = delete;
  MeshBuffer& operator=(const MeshBuffer&) = delete;

  void upload(const mesh::Mesh& mesh, mesh::Attributes own, Use use);
  void draw(const DrawInputs& inputs) { draw(inputs, parts_); }

  void upload(const Batch& batch, std::span<const mesh::Index> indices);
  void draw(const DrawInputs& inputs, std::span<const mesh::Assembly::Part> parts);

  mesh::Attributes own() const { return own_; }

 private:
  // Of one attribute in the buffer of vertices.
  struct Layout {
    int size, stride;
    std::size_t offset;

    bool operator==(const Layout&) const = default;
  };
  using Layouts = std::array<Layout, mesh::attribute::count>;

  void repeat_at_location_0(const std::array<float, 4>& value);
  void point_arrays(const Locations& wanted);

  unsigned vertex_array_ = 0, vertices_ = 0, indices_ = 0;
  unsigned repeated_ = 0;  // only in a compatibility context
  std::size_t vertex_count_ = 0;
  std::array<mesh::Assembly::Part, 3> parts_ = {};  // of a mesh
  Layouts layouts_ = {};
  mesh::Attributes own_;
  // What the vertex array was last told.
  Locations enabled_ = {-1, -1, -1, -1};
  Layouts pointed_ = {};
};

}  // namespace glung::gl
