// Tests on points in the plane of the sweep. Each formula is grouped as in Mesa, because another
// rounding gives other triangles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/simd.hpp"

namespace glung::tess {

// Both coordinates share a vector register. As two doubles they would be written one by one and
// then read together, which stalls the processor.
struct Point {
  using Lanes [[gnu::aligned(8)]] = simd::Vector<double, 2>;

  Point() = default;
  Point(double x, double y) : xy{x, y} {}
  explicit Point(Lanes lanes) : xy(lanes) {}

  [[nodiscard]] double x() const { return xy[0]; }
  [[nodiscard]] double y() const { return xy[1]; }
  [[nodiscard]] Point transposed() const { return {y(), x()}; }

  // Compares both at once, because a branch on x alone would often be mispredicted.
  friend bool operator==(Point a, Point b) {
    const auto same = a.xy == b.xy;
    return (same[0] & same[1]) != 0;
  }
  friend Point operator+(Point a, Point b) { return Point(a.xy + b.xy); }
  friend Point operator-(Point a, Point b) { return Point(a.xy - b.xy); }
  friend Point operator*(Point a, Point b) { return Point(a.xy * b.xy); }
  friend Point operator*(Point a, double k) { return Point(a.xy * k); }

  Lanes xy;
};

inline double cross(Point a, Point b) {
  const Point products = a * b.transposed();
  return products.x() - products.y();
}

inline double dot(Point a, Point b) {
  const Point products = a * b;
  return products.x() + products.y();
}

inline double distance(Point a, Point b) {
  return std::sqrt(dot(a - b, a - b));
}

// The order of the sweep: by x, then by y. A point precedes itself. "Left" and "right" mean this.
// It is a.x < b.x || (a.x == b.x && a.y <= b.y), without branches that could not be predicted.
inline bool precedes(Point a, Point b) {
  return static_cast<int>(a.x() < b.x()) + static_cast<int>(a.x() <= b.x()) +
             static_cast<int>(a.y() <= b.y()) >
         1;
}

// For points in sweep order: positive if `middle` is above the line through the other two.
// It is twice the area of their triangle.
inline double side(Point left, Point middle, Point right) {
  return cross(right - middle, middle - left);
}

// For points in sweep order: how far `middle` is above the line, measured from the nearer end.
inline double height(Point left, Point middle, Point right) {
  const double before = middle.x() - left.x();
  const double after = right.x() - middle.x();
  if (before + after <= 0) return 0;
  const bool from_left = before < after;
  const double start = from_left ? left.y() : right.y();
  const double end = from_left ? right.y() : left.y();
  return (middle.y() - start) + (start - end) * (std::min(after, before) / (before + after));
}

// Twice the area, positive if the corners run counter-clockwise.
inline double doubled_area(Point a, Point b, Point c) {
  return cross(b - a, c - a);
}

struct Segment {
  Point left, right;
};

inline double side(const Segment& edge, Point point) {
  return side(edge.left, point, edge.right);
}

// Whether two neighbours on the sweep line touch or are in the wrong order at their left or right
// ends. Of those two ends, one lies within the span of the other edge, and is tested against it:
//
//   upper  o-----------------o          upper  o-----------------o
//   lower  o----------o                 lower  o----------------------o
//          is the lower's end on or            is the upper's end on or
//          above the upper edge?               below the lower edge?
//
// Either test is side(), with the same products. Which applies is chosen without a branch.
inline bool ends_clash(const Segment& upper, const Segment& lower, Point Segment::*end) {
  const std::array arms{lower.right - upper.left, upper.right - lower.left};
  const Point products =
      (lower.*end - upper.*end) * arms[precedes(upper.*end, lower.*end) ? 1 : 0].transposed();
  return products.x() <= products.y();
}

inline bool left_ends_clash(const Segment& upper, const Segment& lower) {
  return ends_clash(upper, lower, &Segment::left);
}

inline bool right_ends_clash(const Segment& upper, const Segment& lower) {
  return ends_clash(upper, lower, &Segment::right);
}

// Mesa's crossing point, for which each coordinate is worked out by itself. Where the edges are
// nearly parallel, the point is within their bounding boxes but can be far from both.
Point crossing_by_axes(const Segment& upper, const Segment& lower);
// The crossing point of later attempts, whose edges lie in the unit square. It is on both edges,
// within rounding. If an end of one is as good, it is that end, which saves a vertex.
Point crossing_along_edge(const Segment& upper, const Segment& lower);

// Where the lines through two edges meet. For parallel lines it is the first edge's left end.
Point crossing_of_lines(const Segment& first, const Segment& second);

// The weights that the combine callback gets for an edge's two ends, for a point on that edge. They
// add up to a half, since the other edge has as much.
inline std::array<double, 2> shares(Point point, Point first, Point second) {
  const double to_first = std::abs(first.x() - point.x()) + std::abs(first.y() - point.y());
  const double to_second = std::abs(second.x() - point.x()) + std::abs(second.y() - point.y());
  const double total = to_first + to_second;
  if (total == 0) return {0.25, 0.25};
  // Mesa halves first, which rounds the smallest lengths by more than a float's precision.
  if (total < 0x1p-1050) return {to_second / (2 * total), to_first / (2 * total)};
  return {0.5 * to_second / total, 0.5 * to_first / total};
}

struct Box {
  Point low, high;

  static Box at(Point point) { return {point, point}; }

  void include(Point point) {
    low.xy = point.xy < low.xy ? point.xy : low.xy;
    high.xy = point.xy > high.xy ? point.xy : high.xy;
  }
  // How far it goes from the origin on each axis.
  [[nodiscard]] Point reach() const { return Point(high.xy > -low.xy ? high.xy : -low.xy); }
  [[nodiscard]] Point extent() const { return high - low; }
};

}  // namespace glung::tess
