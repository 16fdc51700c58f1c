// Meshes the pieces of a layout, one at a time.
#pragma once

#include <span>
#include <vector>

#include "nurbs/monotone.hpp"
#include "nurbs/rectangle.hpp"
#include "nurbs/surface.hpp"
#include "nurbs/tile.hpp"

namespace glung::nurbs {

class Mesher {
 public:
  explicit Mesher(const Layout& layout);

  // Valid until the next call.
  const Tile& mesh(const Piece& piece);

 private:
  void fan(std::span<const Edge> loop);
  void fill(std::span<const Edge> loop, const Box& box);
  void add_samples(const Edge& seam);
  void outline(std::span<const Edge> loop);

  const Layout& layout_;
  Tile tile_;
  RectangleMesher rectangles_{tile_};
  MonotoneMesher polygons_{tile_};
};

}  // namespace glung::nurbs
