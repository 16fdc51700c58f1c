// Sorts a polygon's vertices for the sweep.
#pragma once

#include <span>

#include "tess/buffer.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

class VertexOrder {
 public:
  // The mesh's vertices from left to right, those in one place in Mesa's order.
  std::span<const Vertex> sort(const Mesh& mesh, std::span<const Index> contour_ends,
                               const Box& box);

  void release() { sorted_.release(); }

 private:
  void order_ties(const Mesh& mesh, std::span<const Index> contour_ends);

  Buffer<Vertex, 32> sorted_;
  Buffer<Index, 32> scratch_;
};

}  // namespace glung::tess
