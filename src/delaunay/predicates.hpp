// Tests on points that rounding cannot get wrong. Each is tried in doubles, and done again exactly
// if the result is within its error of zero: J. R. Shewchuk, "Adaptive precision floating-point
// arithmetic and fast robust geometric predicates", Discrete & Computational Geometry 18, 1997.
#pragma once

#include <cmath>

#include "tess/geometry.hpp"

namespace glung::delaunay {

using tess::Point;

// A coordinate is zero, or of a size between these. No product of four then loses a bit.
inline constexpr double least_coordinate = 0x1p-200, greatest_coordinate = 0x1p200;

double exact_turn(Point a, Point b, Point c);
bool is_exactly_in_circle(Point a, Point b, Point c, Point point);

// Positive if the corners run counter-clockwise, and zero if they are in line.
inline double turn(Point a, Point b, Point c) {
  const Point products = (b - a) * (c - a).transposed();
  const double area = products.x() - products.y();
  const double error = 4e-16 * (std::abs(products.x()) + std::abs(products.y()));
  return std::abs(area) >= error ? area : exact_turn(a, b, c);
}

// Whether the point is strictly within the circle through a, b and c, which run counter-clockwise.
inline bool is_in_circle(Point a, Point b, Point c, Point point) {
  double sum = 0, size = 0;
  const auto add = [&](Point p, Point q, Point r) {
    const Point products = q * r.transposed();
    sum += dot(p, p) * (products.x() - products.y());
    size += dot(p, p) * (std::abs(products.x()) + std::abs(products.y()));
  };
  add(a - point, b - point, c - point);
  add(b - point, c - point, a - point);
  add(c - point, a - point, b - point);
  return std::abs(sum) >= 1.2e-15 * size ? sum > 0 : is_exactly_in_circle(a, b, c, point);
}

}  // namespace glung::delaunay
