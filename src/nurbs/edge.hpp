// The borders of regions in parameter space.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "nurbs/bezier.hpp"

namespace glung::nurbs {

// Twice the area of a triangle; positive if it is counter-clockwise.
inline double orientation(Vec2f a, Vec2f b, Vec2f c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

// The most that orientation(a, b, c) can be if c is within `margin` of the line through a and b.
inline double margin_area(Vec2f a, Vec2f b, Vec2f margin) {
  return std::abs(double{b.x} - a.x) * margin.y + std::abs(double{b.y} - a.y) * margin.x;
}

// The most that neighbouring floats within `span` are apart.
inline float resolution(Interval span) {
  return std::numeric_limits<float>::epsilon() * std::max(std::abs(span.low), std::abs(span.high));
}

// Positions within `span` that are this close differ by rounding alone.
inline float rounding_reach(Interval span) {
  return 4 * resolution(span);
}

// The inner points of an interval in even parts, rising. Mesa adds up its steps; so does this,
// unless the rounding errors could add up to half a step.
class Stepper {
 public:
  Stepper(Interval span, int parts)
      : low_(span.low),
        step_(span.length() / static_cast<float>(parts)),
        adds_(static_cast<float>(parts) * resolution(span) <= step_) {}

  float next() {
    ++count_;
    return position_ = adds_ ? position_ + step_ : low_ + static_cast<float>(count_) * step_;
  }

 private:
  float low_, step_;
  bool adds_;
  float position_ = low_;
  int count_ = 0;
};

// A straight piece of border, with the region on its left.
struct Edge {
  Vec2f from, to;
  // A seam is made by a cut, and is sampled. The edges of trims are used as they are.
  bool seam = false;
  // The even parts that the seam was divided into, if it has been. What is left of it after further
  // cuts keeps those samples.
  int parts = 0;
  Interval divided{};

  // The rest is for seams.
  [[nodiscard]] Axis axis() const { return from.x == to.x ? along_v : along_u; }
  [[nodiscard]] float line() const { return coordinate(from, other(axis())); }
  [[nodiscard]] Interval extent() const {
    const float a = coordinate(from, axis());
    const float b = coordinate(to, axis());
    return {std::min(a, b), std::max(a, b)};
  }

  // Visits the samples between the ends, rising. One that only rounding keeps from an end is left
  // out.
  template <class Visit>
  void for_each_sample(Visit visit) const {
    const auto [low, high] = extent();
    const float reach = rounding_reach(divided);
    Stepper stepper(divided, parts);
    for (int i = 1; i < parts; ++i) {
      const float sample = stepper.next();
      if (sample + reach >= high) return;
      if (sample - reach > low) visit(sample);
    }
  }
};

}  // namespace glung::nurbs
