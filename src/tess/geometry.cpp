#include "tess/geometry.hpp"

#include <utility>

namespace glung::tess {
namespace {

// Where a linear function is zero that is `at_from` on one side of zero at `from` and `at_to` on
// the other at `to`.
double zero_between(double from, double at_from, double to, double at_to) {
  const double sign = at_from + at_to < 0 ? -1 : 1;
  at_from = std::max(at_from * sign, 0.0);
  at_to = std::max(at_to * sign, 0.0);
  if (at_from > at_to) {
    std::swap(from, to);
    std::swap(at_from, at_to);
  }
  if (at_to == 0) return (from + to) / 2;
  return from + (to - from) * (at_from / (at_from + at_to));
}

// Leaves the segment that starts earlier in `first`.
double crossing_x(Segment& first, Segment& second) {
  if (!precedes(first.left, second.left)) std::swap(first, second);
  const auto [a, b] = first;
  const auto [c, d] = second;
  if (!precedes(c, b)) return (c.x() + b.x()) / 2;
  if (precedes(b, d)) return zero_between(c.x(), height(a, c, b), b.x(), height(c, b, d));
  return zero_between(c.x(), side(a, c, b), d.x(), -side(a, d, b));
}

Segment in_order(Point a, Point b) {
  return precedes(a, b) ? Segment{a, b} : Segment{b, a};
}

Segment transposed(const Segment& edge) {
  return in_order(edge.left.transposed(), edge.right.transposed());
}

}  // namespace

Point crossing_along_edge(const Segment& upper, const Segment& lower) {
  const double share = zero_between(0, doubled_area(lower.left, lower.right, upper.left), 1,
                                    -doubled_area(lower.left, lower.right, upper.right));
  const Point point = upper.left + (upper.right - upper.left) * share;
  for (const Point end : {upper.left, upper.right, lower.left, lower.right}) {
    if (distance(point, end) < 5e-14) return end;
  }
  return point;
}

Point crossing_by_axes(const Segment& upper, const Segment& lower) {
  Segment first = upper;
  Segment second = lower;
  const double x = crossing_x(first, second);
  first = transposed(first);
  second = transposed(second);
  return {x, crossing_x(first, second)};
}

}  // namespace glung::tess
