// Geometry in the one form that every graphics API draws.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/primitive.hpp"
#include "base/vec.hpp"

namespace glung::mesh {

using Index = std::uint32_t;
using Colour = std::array<float, 4>;

// The defaults are legacy GL's.
struct Vertex {
  Vec3f position = {0, 0, 0};
  Vec3f normal = {0, 0, 1};
  Vec2f texcoord = {0, 0};
  Colour colour = {1, 1, 1, 1};
};

// The members of a vertex, as indices.
namespace attribute {
enum : std::size_t { position, normal, texcoord, colour, count };
}

using Attributes = std::bitset<attribute::count>;

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Index> triangles, lines, points;
  // The attributes that were set as the mesh was made. Whoever draws it supplies the others.
  Attributes own = 1 << attribute::position;

  std::size_t index_count() const { return triangles.size() + lines.size() + points.size(); }
  // Of a mesh that is not empty.
  const Vertex& last_drawn() const {
    return vertices[(!points.empty() ? points : !lines.empty() ? lines : triangles).back()];
  }
  std::size_t bytes() const {
    return vertices.size() * sizeof(Vertex) + index_count() * sizeof(Index);
  }
};

// Overwrites the chosen attributes, other than the position.
inline void copy_attributes(Vertex& to, const Vertex& from, Attributes chosen) {
  if (chosen[attribute::normal]) to.normal = from.normal;
  if (chosen[attribute::texcoord]) to.texcoord = from.texcoord;
  if (chosen[attribute::colour]) to.colour = from.colour;
}

// Passes a mesh to a sink: a Builder, or anything with the same calls.
template <class Sink>
void replay(const Mesh& mesh, Sink& sink) {
  const auto replay_list = [&](Primitive primitive, const std::vector<Index>& indices) {
    if (indices.empty()) return;
    sink.begin(primitive);
    for (const Index index : indices) {
      const Vertex& vertex = mesh.vertices[index];
      if (mesh.own[attribute::normal]) sink.normal(vertex.normal);
      if (mesh.own[attribute::texcoord]) sink.texcoord(vertex.texcoord);
      if (mesh.own[attribute::colour]) sink.colour(vertex.colour);
      sink.vertex(vertex.position);
    }
    sink.end();
  };
  replay_list(Primitive::triangles, mesh.triangles);
  replay_list(Primitive::lines, mesh.lines);
  replay_list(Primitive::points, mesh.points);
}

}  // namespace glung::mesh
