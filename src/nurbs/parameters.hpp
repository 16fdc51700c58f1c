// The plane of the parameters u and v, and how finely floats resolve it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/vec.hpp"

namespace glung::nurbs {

// A curve has order 1 along v, so that curves and surfaces share their code.
enum Axis { along_u, along_v };
inline constexpr std::array axes{along_u, along_v};

constexpr Axis other(Axis axis) {
  return axis == along_u ? along_v : along_u;
}

constexpr float coordinate(Vec2f point, Axis axis) {
  return axis == along_u ? point.x : point.y;
}

// The point at `position` on `axis` and at `across` on the other.
constexpr Vec2f point_on(Axis axis, float position, float across) {
  return axis == along_u ? Vec2f{position, across} : Vec2f{across, position};
}

// Twice the area of a triangle; positive if it is counter-clockwise.
inline double orientation(Vec2f a, Vec2f b, Vec2f c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

inline Vec2f centroid(Vec2f a, Vec2f b, Vec2f c) {
  return a + (b - a + (c - a)) * (1.0f / 3);
}

// The most that orientation(a, b, c) can be if c is within `margin` of the line through a and b.
inline double margin_area(Vec2f a, Vec2f b, Vec2f margin) {
  return std::abs(double{b.x} - a.x) * margin.y + std::abs(double{b.y} - a.y) * margin.x;
}

struct Interval {
  float low, high;

  [[nodiscard]] float length() const { return high - low; }
  [[nodiscard]] float middle() const { return low * 0.5f + high * 0.5f; }
  [[nodiscard]] Interval with(float value) const {
    return {std::min(low, value), std::max(high, value)};
  }
  // At each end, by a share of its length.
  [[nodiscard]] Interval widened(float share) const {
    return {low - share * length(), high + share * length()};
  }
  // The most that neighbouring floats within it are apart.
  [[nodiscard]] float resolution() const {
    return std::numeric_limits<float>::epsilon() * std::max(std::abs(low), std::abs(high));
  }
  // Positions within it that are this close differ by rounding alone.
  [[nodiscard]] float rounding_reach() const { return 4 * resolution(); }
  // Limits a number of even parts to as many as floats can keep well apart.
  [[nodiscard]] int distinct_parts(int parts) const {
    const float least = 16 * resolution();
    if (static_cast<float>(parts) * least <= length()) return parts;
    return std::max(1, static_cast<int>(length() / least));
  }
};

using Box = std::array<Interval, 2>;

inline bool contains(const Box& box, Vec2f point) {
  const auto [u, v] = box;
  return point.x >= u.low && point.x <= u.high && point.y >= v.low && point.y <= v.high;
}

// A box round no point, which grows by with().
inline constexpr Interval empty_interval{std::numeric_limits<float>::infinity(),
                                         -std::numeric_limits<float>::infinity()};
inline constexpr Box empty_box{empty_interval, empty_interval};

inline Box with(const Box& box, Vec2f point) {
  return {box[along_u].with(point.x), box[along_v].with(point.y)};
}

// Gives the points that divide an interval into even parts, in rising order. Mesa finds each by
// adding the step to the one before. So does this, unless the rounding errors could come to half a
// step.
class Stepper {
 public:
  Stepper(Interval span, int parts)
      : low_(span.low),
        step_(span.length() / static_cast<float>(parts)),
        adds_(static_cast<float>(parts) * span.resolution() <= step_) {}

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

// Even steps from one parameter to another, placed as glMapGrid specifies.
class Grid {
 public:
  Grid() = default;
  Grid(float first, float last, int cells)
      : first_(first),
        last_(last),
        step_((last - first) / static_cast<float>(cells)),
        cells_(cells) {}

  [[nodiscard]] float first() const { return first_; }
  [[nodiscard]] float last() const { return last_; }
  [[nodiscard]] float step() const { return step_; }
  [[nodiscard]] int cells() const { return cells_; }
  [[nodiscard]] float operator[](int i) const { return lines(static_cast<float>(i)); }

  // For one line's number, or a vector of them. Past the last line, it is repeated.
  template <class Numbers>
  [[nodiscard, gnu::always_inline]] Numbers lines(const Numbers& numbers) const {
    return numbers < static_cast<float>(cells_) ? first_ + numbers * step_ : last_ - Numbers{};
  }

 private:
  float first_ = 0, last_ = 0, step_ = 0;
  int cells_ = 0;
};

// Lines of a grid, both included.
struct GridRange {
  int first, last;

  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] int cells() const { return last - first; }
  friend bool operator==(const GridRange&, const GridRange&) = default;
};

// A rectangle of the lattice's quads.
struct Block {
  GridRange columns, rows;
};

}  // namespace glung::nurbs
