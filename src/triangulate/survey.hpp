#pragma once

#include <cmath>

#include "tess/bounds.hpp"
#include "triangulate/common.hpp"

namespace glung::triangulate {

// What one pass tells of a contour of three points or more.
struct Survey {
  GLU_NG_INLINE explicit Survey(std::span<const Point> points) : contour(points) {
    Box around = Box::at(points[0]);
    double area = 0;
    const Point first = points[1] - points[0];
    Point previous = first;
    around.include(points[1]);
    // One lane looks for a counter-clockwise fan, and the other for a clockwise one.
    const auto both_ways = [](Point a, Point b) {
      const Point products = a * b.transposed();
      return (products - products.transposed()).xy;
    };
    auto all_turn = Point::Lanes{} == 0;
    auto was_ahead = all_turn;  // within half a turn of the first spoke
    auto laps = ~all_turn;
    for (const Point point : points.subspan(2)) {
      around.include(point);
      const Point spoke = point - points[0];
      const auto turn = both_ways(previous, spoke);
      const auto from_first = both_ways(first, spoke);
      all_turn &= turn > 0;
      laps |= (from_first >= 0) & ~was_ahead;
      was_ahead = from_first > 0;
      area += turn[0];
      previous = spoke;
    }
    box = around;
    doubled_area = area;
    is_fan = simd::any_lane(all_turn & ~laps);
  }

  [[nodiscard]] bool is_in_range() const {
    return !std::isnan(doubled_area) &&
           std::max(box.reach().x(), box.reach().y()) <= tess::max_coordinate;
  }
  [[nodiscard]] int winding() const { return doubled_area < 0 ? -1 : 1; }

  std::span<const Point> contour;
  Box box;
  double doubled_area;
  // The triangles about the first point all turn one way and do not go right round it, so they
  // cannot overlap. That holds for every strictly convex contour.
  bool is_fan;
};

}  // namespace glung::triangulate
