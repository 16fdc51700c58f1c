#pragma once

#include <cmath>

#include "tess/bounds.hpp"
#include "triangulate/common.hpp"

namespace glung::triangulate {

// What one pass tells of a contour of three points or more.
struct Survey {
  GLU_NG_INLINE explicit Survey(std::span<const Point> contour) : box(Box::at(contour[0])) {
    const Point first = contour[1] - contour[0];
    Point previous = first;
    box.include(contour[1]);
    // Each spoke's turns from the one before it and from the first, in one vector.
    Box turns{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const Point point : contour.subspan(2)) {
      box.include(point);
      const Point spoke = point - contour[0];
      const Point turn =
          Point{previous.x(), first.x()} * spoke.y() - Point{previous.y(), first.y()} * spoke.x();
      turns.include(turn);
      doubled_area += turn.x();
      previous = spoke;
    }
    is_fan = std::max(std::min(turns.low.x(), turns.low.y()),
                      -std::max(turns.high.x(), turns.high.y())) > 0;
  }

  [[nodiscard]] bool is_in_range() const {
    return !std::isnan(doubled_area) &&
           std::max(box.reach().x(), box.reach().y()) <= tess::max_coordinate;
  }
  [[nodiscard]] int winding() const { return doubled_area < 0 ? -1 : 1; }

  Box box;
  double doubled_area = 0;
  // The triangles about the first point all turn one way and keep to one side of the first edge, so
  // they cannot overlap. That holds for every strictly convex contour.
  bool is_fan;
};

}  // namespace glung::triangulate
