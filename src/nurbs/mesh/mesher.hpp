// Meshes the pieces of a layout, one at a time.
#pragma once

#include <span>

#include "nurbs/mesh/monotone.hpp"
#include "nurbs/mesh/rectangle.hpp"
#include "nurbs/mesh/tile.hpp"
#include "nurbs/trim/surface.hpp"

namespace glung::nurbs {

class Mesher {
 public:
  explicit Mesher(const SurfaceLayout& layout) : layout_(layout) {}

  // Valid until the next call.
  const Tile& mesh(const Piece& piece);

 private:
  void add_border(std::span<const Edge> loop);
  void join_new_points(Primitive primitive);
  void fan(std::span<const Edge> loop);
  void fill(std::span<const Edge> loop, const Box& box);
  void add_samples(const Edge& seam);
  void outline(std::span<const Edge> loop);

  const SurfaceLayout& layout_;
  Tile tile_;
  RectangleMesher rectangles_{tile_};
  MonotoneMesher polygons_{tile_};
};

}  // namespace glung::nurbs
