// Triangulates a monotone polygon in one pass: M. Garey, D. Johnson, F. Preparata and R. Tarjan,
// "Triangulating a simple polygon", Information Processing Letters 7(4), 1978.
//
// The tessellator has such a step too, but cannot serve here. It must give the triangles of Mesa's
// tessellator, from a half-edge mesh that a full sweep has built. This must give the fans of Mesa's
// NURBS, which go other ways, from a ring that is known to be monotone; and it must not cut off a
// corner that is straight in (u, v) but for rounding, which on the surface would be a sliver.
#pragma once

#include <span>

#include "nurbs/mesh/piece_mesh.hpp"

namespace glung::nurbs {

// Indices of a mesh's points, counter-clockwise.
using Ring = std::span<const Index>;

// Where a sweep goes, and which of two points that it meets at once it takes first. Going down,
// that is the right one.
enum class Heading { down, left_bottom_first, left_top_first, right_bottom_first };

// The places in a ring where a sweep starts and where it ends.
struct Extremes {
  std::size_t first, last;
};

Extremes find_extremes(std::span<const Vec2f> points, Ring ring, Heading heading);

class MonotoneSweep {
 public:
  explicit MonotoneSweep(PieceMesh& mesh) : mesh_(mesh) {}

  // The ring must be monotone in v. It is swept downwards if it is not monotone along `heading`.
  // Corners that are within `margin` of straight are not cut off, where that can be avoided.
  void fill(Ring ring, Heading heading, Vec2f margin);

 private:
  [[nodiscard]] bool is_monotone(Ring ring, Heading heading) const;
  [[nodiscard]] double turn(Index a, Index b, Index c) const;
  void continue_chain(Index next, Vec2f margin);
  void cross_over(Index next);
  void fan(Index centre, std::span<const Index> rim);

  PieceMesh& mesh_;
  // What has been passed and not yet filled: one point of one side, then a chain of the other.
  Indices pending_;
  bool pending_on_left_ = false;
};

}  // namespace glung::nurbs
