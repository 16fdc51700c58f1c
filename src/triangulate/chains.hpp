// Cuts contours into chains that each run from left to right.
#pragma once

#include "triangulate/common.hpp"

namespace glung::triangulate {

struct Vertex {
  Point at;
  Index index;  // among the polygon's points
};

// Strictly, by x and then by y.
inline bool is_left_of(Point a, Point b) {
  return a.x() != b.x() ? a.x() < b.x() : a.y() < b.y();
}

// An edge of a chain, named by its right end.
struct Cursor {
  const Vertex* right;
  std::ptrdiff_t step;  // 1 if the contour runs rightwards here, else -1

  void advance() { right += step; }
  [[nodiscard]] const Vertex& left() const { return right[-step]; }
  // Positive if the point is above the edge's line.
  [[nodiscard]] double side(Point point) const {
    return cross(left().at - point, right->at - point);
  }
};

// A contour turns back at its extrema. They are numbered along it, and chain k lies between
// extremum k and the next. Two chains start at each even one, and two end at each odd one.
//
//                 chain 3
//       0 ●━━━━━━━━━━━━━━━━━● 3
//           ╲             ╱  chain 2
//     chain 0 ╲       2 ●
//               ╲         ╲  chain 1
//                 ━━━━━━━━━━● 1
class Chains {
 public:
  struct Chain {
    Cursor edge;   // at first its leftmost
    Index before;  // the chain before it on the contour
  };

  // Repeated points are left out. Returns false if a coordinate is out of range, or the polygon is
  // so small that its areas might underflow.
  bool build(std::span<const Point> points, std::span<const Index> contour_ends);

  Buffer<Chain, 64> chains;
  Buffer<Point, 64> extrema;
  Box box;

 private:
  void add_contour(std::span<const Point> points, Index first, Index end);

  // Each contour goes round once and a little more, so that every chain is in one piece.
  Buffer<Vertex, 2 * tess::small_polygon> vertices_;
  Buffer<Index, tess::small_polygon> turns_;  // the places of one contour's extrema
};

}  // namespace glung::triangulate
