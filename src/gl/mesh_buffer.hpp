// Draws meshes through buffer objects, and leaves GL's state as it was found.
#pragma once

#include <array>
#include <optional>

#include "mesh/mesh.hpp"

namespace glung::gl {

// The shader's location for each attribute; negative for one that it does not want.
using Locations = std::array<int, mesh::attribute::count>;

// What a draw takes from outside the mesh.
struct DrawInputs {
  const Locations& locations;
  const mesh::Vertex& current;  // supplies the attributes that are not the mesh's own
};

// Whether a GL context is current, and has vertex array objects.
bool can_draw_buffers();

// Every call, the destructor's too, needs the same GL context, for which can_draw_buffers() holds.
class MeshBuffer {
 public:
  enum class Use { once, often };

  MeshBuffer();
  ~MeshBuffer();
  MeshBuffer(const MeshBuffer&) = delete;
  MeshBuffer& operator=(const MeshBuffer&) = delete;

  void upload(const mesh::Mesh& mesh, mesh::Attributes own, Use use);
  void draw(const DrawInputs& inputs);

  mesh::Attributes own() const { return own_; }

 private:
  void repeat_at_location_0(const std::array<float, 4>& value);
  void point_arrays(const Locations& wanted);

  unsigned vertex_array_ = 0, vertices_ = 0, indices_ = 0;
  unsigned repeated_ = 0;  // only in a compatibility context
  std::size_t vertex_count_ = 0;
  std::array<int, 3> counts_ = {};  // of the indices of triangles, lines and points
  mesh::Attributes own_;
  Locations enabled_ = {-1, -1, -1, -1};
};

}  // namespace glung::gl
