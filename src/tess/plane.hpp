// Takes a polygon from space to the plane of the sweep, and its crossings back.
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

inline double magnitude(Vec3d vector) {
  return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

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

// The box in space around one or more points.
struct Bounds {
  explicit Bounds(std::span<const Vec3d> points);

  [[nodiscard]] Vec3d extent() const { return high - low; }

  Vec3d low, high;
  bool is_in_range;
};

// A power of two, by which scaling is exact, that brings the size close to 1.
double scale_to_unit(double size);

// The coordinate plane that lies most nearly parallel to a polygon.
class Plane {
 public:
  // The polygon must have points, and outlive the plane.
  explicit Plane(const Polygon& polygon) : polygon_(polygon), bounds_(polygon.points) {}

  // Whether all points are in range. If not, nothing else may be called.
  [[nodiscard]] bool is_valid() const { return bounds_.is_in_range; }

  // Returns the box around the projected points.
  Box project(std::span<Point> points) const;

  // Gives crossings their weights and positions. `points` holds the polygon's, then theirs.
  void locate(std::span<Crossing> crossings, std::span<const Point> points) const;

 private:
  [[nodiscard]] Vec3d estimate_normal() const;
  Box project_along(Vec3d normal, std::span<Point> points) const;
  [[nodiscard]] double signed_area(std::span<const Point> points) const;

  const Polygon& polygon_;
  Bounds bounds_;
};

}  // namespace glung::tess
