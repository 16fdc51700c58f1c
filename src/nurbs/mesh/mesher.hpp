// Meshes the pieces of a layout, one at a time.
#pragma once

#include <span>

#include "nurbs/mesh/layout.hpp"
#include "nurbs/mesh/monotone.hpp"
#include "nurbs/mesh/piece_mesh.hpp"
#include "nurbs/mesh/rectangle.hpp"
#include "nurbs/mesh/refiner.hpp"

namespace glung::nurbs {

// It is too large for the stack.
class Mesher : public Pooled {
 public:
  explicit Mesher(const Layout& layout);

  // Valid until the next call.
  const PieceMesh& mesh(const Piece& piece);

 private:
  void add_border(std::span<const Edge> loop);
  void join_new_points(Primitive primitive);
  void fan(std::span<const Edge> loop);
  void fill(std::span<const Edge> loop, const Box& box);
  void fill_region();
  void add_samples(const Edge& seam);
  void outline(std::span<const Edge> loop);

  const Layout& layout_;
  std::array<int, 2> order_{};  // of the vertex map
  PieceMesh mesh_;
  RectangleMesher rectangles_{mesh_};
  MonotoneMesher polygons_{mesh_};
  Refiner refiner_{layout_, mesh_};
  PooledBuffer<Index, 8> loop_ends_;  // of the border, among the points
};

}  // namespace glung::nurbs
