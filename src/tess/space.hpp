// How large a polygon is in space, and whether doubles can cope with that.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "base/vec.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// Products of four lengths underflow soon after this, so a smaller polygon is scaled up first.
inline constexpr double tiny_size = 1e-60;

// At least the magnitude, and quicker to get. It keeps a NaN.
inline double taxicab(Vec3d vector) {
  return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

inline bool is_in_range(Vec3d point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
         std::abs(point.z) <= max_coordinate;
}

// A normal that is zero, or not a number, is to be computed.
inline bool is_given(Vec3d normal) {
  return taxicab(normal) > 0;
}

// A power of two, by which scaling is exact, that brings the size close to 1.
inline double scale_to_unit(double size) {
  int exponent = 0;
  std::frexp(size, &exponent);
  return std::ldexp(1.0, std::min(-exponent, 1000));
}

// The box around one or more points.
struct Bounds {
  explicit Bounds(std::span<const Vec3d> points) {
    const auto xy = [](const Vec3d& point) { return Point{point.x, point.y}; };
    const auto yz = [](const Vec3d& point) { return Point{point.y, point.z}; };
    Box flat{xy(points[0]), xy(points[0])};
    Box deep{yz(points[0]), yz(points[0])};
    Point sum{0, 0};
    for (const Vec3d& point : points) {
      flat.include(xy(point));
      deep.include(yz(point));
      sum = sum + (xy(point) + yz(point));
    }
    low = {flat.low.x(), flat.low.y(), deep.low.y()};
    high = {flat.high.x(), flat.high.y(), deep.high.y()};
    // A NaN slips past the comparisons, but not past the sum.
    is_valid = is_in_range(low) && is_in_range(high) && !std::isnan(sum.x() + sum.y());
  }

  [[nodiscard]] Vec3d extent() const { return high - low; }

  Vec3d low, high;
  bool is_valid;  // all points are in range
};

}  // namespace glung::tess
