// Takes a polygon from space to the plane of the sweep, and its crossings back.
#pragma once

#include <span>

#include "base/vec.hpp"
#include "tess/bounds.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// The coordinate plane that lies most nearly parallel to a polygon.
class Plane {
 public:
  // The polygon must have points, and outlive the plane.
  explicit Plane(const Polygon& polygon) : polygon_(polygon), bounds_(polygon.points) {}

  // Whether all points are in range. If not, nothing else may be called.
  [[nodiscard]] bool is_valid() const { return bounds_.is_valid; }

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
