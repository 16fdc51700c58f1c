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
  template <class Visit>
  void for_each_list(Visit visit) const {
    visit(Primitive::triangles, triangles);
    visit(Primitive::lines, lines);
    visit(Primitive::points, points);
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

}  // namespace glung::mesh
