// A camera that moves about a pivot. The trackball is Ken Shoemake's arcball (1992), at the speed
// that keeps the scene under the pointer, on the ball and hyperbolic sheet of Gavin Bell's.
#pragma once

#include <optional>

#include "camera/precise.hpp"

namespace glung::camera {

struct Quaternion {
  Vec3d v;
  double w;
};

struct OrbitCamera {
  Vec3d position;
  Quaternion orientation;  // turns eye space into world space
  double distance;         // to the pivot, straight ahead

  // Nothing if the arguments leave an axis undetermined.
  static std::optional<OrbitCamera> looking_at(Vec3d eye, Vec3d centre, Vec3d up);

  Basis basis() const;
  bool is_finite() const;

  // Directions are the camera's own right and up.
  void orbit(Vec2d degrees);
  void drag(Vec2d from, Vec2d to);
  void pan(Vec2d by);
  void dolly(double factor);
};

}  // namespace glung::camera
