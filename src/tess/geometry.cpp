#include "tess/geometry.hpp"

#include <utility>

namespace glung::tess {
namespace {

// Where a linear function is zero whose values at `from` and `to` are `at_from` and `-at_to`. The
// two should have one sign, and one that rounding has given the other counts as 0. It interpolates
// from the nearer end, so the result is always between the two.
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

// Interpolates over the range of x that the segments share. Leaves the one that starts earlier in
// `first`, which decides a tie when Mesa goes on to y.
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

Point crossing_of_lines(const Segment& first, const Segment& second) {
  const double before = doubled_area(second.left, second.right, first.left);
  const double after = doubled_area(second.left, second.right, first.right);
  if (before == after) return first.left;
  return first.left + (first.right - first.left) * (before / (before - after));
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
