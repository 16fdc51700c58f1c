// The mesh of a rectangular piece, which is Mesa's, fan for fan.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "nurbs/bezier.hpp"
#include "nurbs/tile.hpp"

namespace glung::nurbs {

class RectangleMesher {
 public:
  explicit RectangleMesher(Tile& tile) : tile_(tile) {}

  // The tile holds the border's points, counter-clockwise, and a lattice over `box`. Returns false,
  // having done nothing, if there are too few points for these patterns.
  bool mesh(const Box& box);

 private:
  using Line = std::span<const Index>;  // in rising order

  void find_sides(const Box& box);
  void frame_lattice(const Box& box);
  void join_sides();
  void zip(Line left, Line right, Axis axis);
  void fan(Index centre, Line falling, Line middle, Line rising);

  Tile& tile_;
  std::vector<Index> sides_, inner_;
  Line bottom_, right_, top_, left_;
};

}  // namespace glung::nurbs
