// Tests on points in the plane of the sweep. Each formula is grouped as in Mesa, because another
// rounding gives other triangles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/simd.hpp"

namespace glung::tess {

// Held in one vector register. A pair of doubles gets written by halves and read whole, which
// stalls.
struct Point {
  using Lanes [[gnu::aligned(8)]] = simd::Vector<double, 2>;

  Point() = default;
  Point(double x, double y) : xy{x, y} {}
  explicit Point(Lanes lanes) : xy(lanes) {}

  [[nodiscard]] double x() const { return xy[0]; }
  [[nodiscard]] double y() const { return xy[1]; }
  [[nodiscard]] Point transposed() const { return {y(), x()}; }

  // One branch, since points often have the same x.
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
// The outcome is a coin toss, so it is computed without branches.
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

// For neighbours on the sweep line, and both their left or both their right ends: whether the end
// that lies within the other edge's span is on, or beyond, that edge. This is side() for either
// case, since which it is cannot be predicted.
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

// Mesa works out each coordinate by itself. Where the edges are nearly parallel, that gives a point
// in their bounding boxes which can be far from both.
Point crossing_by_axes(const Segment& upper, const Segment& lower);
// For edges in the unit square. Lies on both, within rounding. It is an end of one if that will do,
// since a new vertex needs a combine callback that the caller may not have.
Point crossing_along_edge(const Segment& upper, const Segment& lower);

// The shares of an edge's two ends in a point on it, which add up to a half.
inline std::array<double, 2> shares(Point point, Point first, Point second) {
  const double to_first = std::abs(first.x() - point.x()) + std::abs(first.y() - point.y());
  const double to_second = std::abs(second.x() - point.x()) + std::abs(second.y() - point.y());
  const double total = to_first + to_second;
  if (total == 0) return {0.25, 0.25};
  return {0.5 * to_second / total, 0.5 * to_first / total};
}

struct Box {
  Point low, high;

  void include(Point point) {
    low.xy = point.xy < low.xy ? point.xy : low.xy;
    high.xy = point.xy > high.xy ? point.xy : high.xy;
  }
  // How far it goes from the origin on each axis.
  [[nodiscard]] Point reach() const { return Point(high.xy > -low.xy ? high.xy : -low.xy); }
  [[nodiscard]] Point extent() const { return high - low; }
};

}  // namespace glung::tess
