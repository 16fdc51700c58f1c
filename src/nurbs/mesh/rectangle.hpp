// The mesh of a rectangular piece, which is Mesa's, fan for fan.
#pragma once

#include <span>

#include "nurbs/mesh/piece_mesh.hpp"

namespace glung::nurbs {

class RectangleMesher {
 public:
  explicit RectangleMesher(PieceMesh& mesh) : mesh_(mesh) {}

  // The mesh holds the border's points, counter-clockwise, and a lattice over `box`. Returns false,
  // having done nothing, if there are too few points for these patterns.
  bool mesh(const Box& box);

 private:
  using Line = std::span<const Index>;  // in rising order

  void find_sides(const Box& box);
  void frame_lattice(const Box& box);
  void join_sides();
  template <Axis axis>
  void zip(Line left, Line right);

  PieceMesh& mesh_;
  Indices sides_, inner_;
  Line bottom_, right_, top_, left_;
};

}  // namespace glung::nurbs
