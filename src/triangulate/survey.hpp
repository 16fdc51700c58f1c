#pragma once

#include <cmath>

#include "tess/bounds.hpp"
#include "triangulate/common.hpp"

namespace glung::triangulate {

inline bool is_in_range(const Box& box) {
  return std::max(box.reach().x(), box.reach().y()) <= tess::max_coordinate;
}

// What one pass tells of a contour of three points or more.
struct Survey {
  GLU_NG_INLINE explicit Survey(std::span<const Point> points) : contour(points) {
    // One lane takes the contour to run counter-clockwise, and the other clockwise.
    using Lanes = Point::Lanes;
    const auto both_ways = [](Point products) { return (products - products.transposed()).xy; };
    Lanes least_turn{};
    Lanes place{};  // of the corner; it only grows, so the latest to be deeper is the largest
    Lanes deepest_place{};
    Point area_products{0, 0};
    const Point origin = points[0];
    Box around = Box::at(origin);
    Point corner = origin;
    Point arriving = corner - points.back();
    const auto go_to = [&](Point next) GLU_NG_INLINE_LAMBDA {
      const Point leaving = next - corner;
      const Lanes turn = both_ways(arriving * leaving.transposed());
      const Lanes if_deeper = turn <= least_turn ? place : Lanes{};
      deepest_place = deepest_place > if_deeper ? deepest_place : if_deeper;
      least_turn = least_turn < turn ? least_turn : turn;
      area_products = area_products + (corner - origin) * leaving.transposed();
      place += 1;
      arriving = leaving;
      corner = next;
    };
    for (const Point point : points.subspan(1)) {
      around.include(point);
      go_to(point);
    }
    go_to(origin);
    box = around;
    doubled_area = both_ways(area_products)[0];
    deepest = static_cast<int>(doubled_area < 0 ? deepest_place[1] : deepest_place[0]);
  }

  [[nodiscard]] bool is_in_range() const {
    return !std::isnan(doubled_area) && triangulate::is_in_range(box);
  }
  [[nodiscard]] int winding() const { return doubled_area < 0 ? -1 : 1; }

  std::span<const Point> contour;
  Box box;
  double doubled_area;
  Index deepest;  // of the reflex or straight corners; if there is none, the first point
};

}  // namespace glung::triangulate
