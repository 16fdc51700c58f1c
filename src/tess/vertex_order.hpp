// The order in which the sweep takes a polygon's vertices.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "tess/mesh.hpp"
#include "tess/point_sort.hpp"

namespace glung::tess {

class VertexOrder {
 public:
  // The right end of the upper sentinel, which every point precedes.
  static constexpr Vertex end_mark = Mesh::upper_sentinel;

  // The mesh's vertices from left to right, those in one place in Mesa's order, and `end_mark`.
  std::span<const Vertex> sort(const Mesh& mesh, std::span<const Index> contour_ends,
                               const Box& box);

  void release() { sorted_.release(); }

 private:
  void list_vertices(const Mesh& mesh, std::span<const Index> contour_ends);
  void order_ties(const Mesh& mesh, std::span<const Index> contour_ends);

  PointSort sort_;
  Buffer<Vertex, small_polygon> sorted_;
};

}  // namespace glung::tess
