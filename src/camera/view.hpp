// The matrices behind GLU's camera calls, with Mesa's rounding. They are inline because passing
// their arguments through memory costs as much as the arithmetic.
#pragma once

#include <cmath>
#include <optional>

#include "base/simd.hpp"
#include "base/trig.hpp"
#include "base/vec.hpp"
#include "matrix/matrix.hpp"

namespace glung::camera {

inline Matrix4f rotation_from_axes(Vec3f forward, Vec3f side) {
  const Vec3f up = cross(side, forward);
  return {{side.x, up.x, -forward.x, 0,  //
           side.y, up.y, -forward.y, 0,  //
           side.z, up.z, -forward.z, 0,  //
           0, 0, 0, 1}};
}

// view_rotation() for vectors whose squared length is zero, or more or less than a float holds.
[[gnu::cold]] Matrix4f extreme_view_rotation(Vec3d forward, Vec3d up);

// The rotation that turns `forward` to -z and `up` towards +y, worked out in float. Rows that the
// two vectors leave undetermined are zero.
GLU_NG_INLINE Matrix4f view_rotation(Vec3d forward, Vec3d up) {
  const Vec3f sight = forward.as<float>();
  if (!std::isnormal(dot(sight, sight))) return extreme_view_rotation(forward, up);
  const Vec3f ahead = sight / length(sight);
  const Vec3f across = cross(ahead, up.as<float>());
  if (!std::isnormal(dot(across, across))) return extreme_view_rotation(forward, up);
  return rotation_from_axes(ahead, across / length(across));
}

// Nothing if the view has no width, height or depth.
GLU_NG_INLINE std::optional<Matrix4d> perspective(double fovy_degrees, double aspect, double z_near,
                                                  double z_far) {
  const SinCos half = sin_cos(fovy_degrees / 2 * pi / 180);
  const double depth = z_far - z_near;
  if (depth == 0 || half.sin == 0 || aspect == 0) return std::nullopt;

  const double focal_length = half.cos / half.sin;
  return Matrix4d{{focal_length / aspect, 0, 0, 0,       //
                   0, focal_length, 0, 0,                //
                   0, 0, -(z_far + z_near) / depth, -1,  //
                   0, 0, -2 * z_near * z_far / depth, 0}};
}

// A translation and then a scale, which together make a region of the window fill the viewport.
struct Magnification {
  Vec3d translation, scale;
};

// Nothing if the region is empty.
inline std::optional<Magnification> pick(Vec2d centre, Vec2d size, Viewport viewport) {
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  return Magnification{.translation = {(viewport.width - 2 * (centre.x - viewport.x)) / size.x,
                                       (viewport.height - 2 * (centre.y - viewport.y)) / size.y, 0},
                       .scale = {viewport.width / size.x, viewport.height / size.y, 1}};
}

}  // namespace glung::camera
