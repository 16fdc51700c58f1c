// The matrices behind GLU's camera calls, with Mesa's rounding. They are inline because passing
// their arguments through memory costs as much as the arithmetic.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "base/double4.hpp"
#include "base/trig.hpp"
#include "base/vec.hpp"
#include "matrix/matrix.hpp"

namespace glung::matrix {

using simd::Double2;

inline Matrix4f rotation_from_axes(Vec3f forward, Vec3f side) {
  const Vec3f up = cross(side, forward);
  return {{side.x, up.x, -forward.x, 0,  //
           side.y, up.y, -forward.y, 0,  //
           side.z, up.z, -forward.z, 0,  //
           0, 0, 0, 1}};
}

// view_rotation() for vectors whose squared length a float cannot hold.
[[gnu::cold]] Matrix4f extreme_view_rotation(Vec3d forward, Vec3d up);

// The rotation that turns `forward` to -z and `up` towards +y, worked out in float. Rows that the
// two vectors leave undetermined are zero.
GLU_NG_INLINE Matrix4f view_rotation(Vec3d forward, Vec3d up) {
  const Vec3f sight = forward.as<float>();
  const Vec3f ahead = sight / length(sight);
  const Vec3f across = cross(ahead, up.as<float>());
  if (!std::isnormal(dot(sight, sight)) || !std::isnormal(dot(across, across))) {
    return extreme_view_rotation(forward, up);
  }
  return rotation_from_axes(ahead, across / length(across));
}

// Nothing if the view has no width, height or depth.
GLU_NG_INLINE std::optional<Matrix4d> perspective(double fovy_degrees, double aspect, double z_near,
                                                  double z_far) {
  const SinCos half = sin_cos(fovy_degrees / 2 * pi / 180);
  const double depth = z_far - z_near;
  if (depth == 0 || half.sin == 0 || aspect == 0) return std::nullopt;

  const double focal_length = half.cos / half.sin;
  const Double2 z = Double2{-(z_far + z_near), -2 * z_near * z_far} / depth;
  // Stored in pairs, as the driver will load them.
  const std::array<Double2, 8> halves = {{{focal_length / aspect, 0},
                                          {0, 0},  //
                                          {0, focal_length},
                                          {0, 0},  //
                                          {0, 0},
                                          {z[0], -1},  //
                                          {0, 0},
                                          {z[1], 0}}};
  return std::bit_cast<Matrix4d>(halves);
}

// A translation and then a scale, which together make a region of the window fill the viewport.
struct Magnification {
  Vec3d translation, scale;
};

// Nothing if the region is empty.
inline std::optional<Magnification> pick(Vec2d centre, Vec2d size, Viewport viewport) {
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  const Double2 extent = {static_cast<double>(viewport.width),
                          static_cast<double>(viewport.height)};
  const Double2 offset = {centre.x - viewport.x, centre.y - viewport.y};
  const Double2 shift = (extent - 2 * offset) / Double2{size.x, size.y};
  const Double2 zoom = extent / Double2{size.x, size.y};
  return Magnification{.translation = {shift[0], shift[1], 0}, .scale = {zoom[0], zoom[1], 1}};
}

}  // namespace glung::matrix
