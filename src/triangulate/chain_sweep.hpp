// Triangulates contours that do not cross, with a sweep that stops only at their extrema. The gap
// between two chains is brought up to date when an extremum falls in it.
#pragma once

#include "tess/point_sort.hpp"
#include "triangulate/chains.hpp"
#include "triangulate/fronts.hpp"

namespace glung::triangulate {

class ChainSweep {
 public:
  // With a constructor of its own, make_unique does not fill the buffers with zeros.
  ChainSweep();

  // Returns false on any doubt.
  bool run(std::span<const Point> points, std::span<const Index> contour_ends, WindingRule rule,
           Corners& corners);

 private:
  // Each chain has the gap above it.
  struct Gap {
    std::array<Cursor, 2> edges;  // their right ends have not been dealt with
    Front front;                  // if it is inside
    int winding;
    bool is_inside;
  };

  void start(Index extremum);
  void end(Index extremum);
  std::size_t locate(const Cursor& forward, const Cursor& backward, bool& is_on_edge);
  [[nodiscard]] std::size_t place_of(Index extremum) const;
  void fill(Gap& gap, Point until);
  void check(Gap& gap, Point until);
  void check_vertex(const Gap& gap, Side side);
  [[nodiscard]] bool is_bounded(std::size_t place) const {
    return place > 0 && place + 1 < line_.size();
  }

  Chains chains_;
  tess::PointSort sort_;
  Fronts fronts_;
  Buffer<Index, 64> events_;
  Buffer<Gap, 64> gaps_;
  // The chains that the sweep line meets, from the bottom up, after a number that only has a gap.
  Buffer<Index, 64> line_;
  WindingRule rule_{};
  bool is_sound_ = true;
};

}  // namespace glung::triangulate
