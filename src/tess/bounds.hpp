// How large a polygon is in space, and whether doubles can cope with that.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/vec.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// A computed normal involves products of four lengths, which underflow soon below this size. So a
// smaller polygon is scaled up first.
inline constexpr double tiny_size = 1e-60;

inline constexpr std::array axes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

// The axis of the largest coordinate, or the first of several such.
inline std::size_t major_axis(Vec3d vector) {
  const std::size_t axis = std::abs(vector.y) > std::abs(vector.x) ? 1 : 0;
  return std::abs(vector.z) > std::abs(vector.*axes[axis]) ? 2 : axis;
}

inline bool has_nan(Vec3d vector) {
  return std::isnan(vector.x) || std::isnan(vector.y) || std::isnan(vector.z);
}

// False for a NaN too.
inline bool is_in_range(Vec3d point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
         std::abs(point.z) <= max_coordinate;
}

// A normal that is zero, or not a number, is to be computed.
inline bool is_given(Vec3d normal) {
  return normal != Vec3d{} && !has_nan(normal);
}

// A factor that brings the size close to 1. It is a power of two, so that scaling does not round.
inline double scale_to_unit(double size) {
  int exponent = 0;
  std::frexp(size, &exponent);
  return std::ldexp(1.0, std::min(-exponent, 1000));
}

// The box around one or more points.
struct Bounds {
  explicit Bounds(std::span<const Vec3d> points) {
    Box xy = Box::at({points[0].x, points[0].y});
    Box yz = Box::at({points[0].y, points[0].z});
    Point sum{0, 0};  // a NaN slips past the comparisons, but shows in this
    for (const auto& [x, y, z] : points) {
      xy.include({x, y});
      yz.include({y, z});
      sum = sum + (Point{x, y} + Point{y, z});
    }
    low = {xy.low.x(), xy.low.y(), yz.low.y()};
    high = {xy.high.x(), xy.high.y(), yz.high.y()};
    is_valid = is_in_range(low) && is_in_range(high) && !std::isnan(sum.x() + sum.y());
  }

  [[nodiscard]] Vec3d extent() const { return high - low; }

  Vec3d low, high;
  bool is_valid;  // all points are in range
};

}  // namespace glung::tess
