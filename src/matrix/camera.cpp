#include "matrix/camera.hpp"

#include <algorithm>
#include <cmath>

#include "base/trig.hpp"

namespace glung::matrix {
namespace {

Matrix4f rotation_from_axes(Vec3f forward, Vec3f side) {
  const Vec3f up = cross(side, forward);
  return {{side.x, up.x, -forward.x, 0,  //
           side.y, up.y, -forward.y, 0,  //
           side.z, up.z, -forward.z, 0,  //
           0, 0, 0, 1}};
}

// The same direction, scaled by a power of two so that its square fits a float.
Vec3f moderated(Vec3d v) {
  const double largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  const int shift = largest > 0 && std::isfinite(largest) ? -std::ilogb(largest) : 0;
  return Vec3d{std::ldexp(v.x, shift), std::ldexp(v.y, shift), std::ldexp(v.z, shift)}.as<float>();
}

// Works the rotation out again at a safe scale, and keeps the first result unless it was spoilt.
[[gnu::cold]] Matrix4f mended(const Matrix4f& first, Vec3d forward, Vec3d up) {
  constexpr float tolerance = 1e-5F;
  const Vec3f ahead = unit(moderated(forward));
  const Vec3f side = unit(moderated(cross(ahead, moderated(up)).as<double>()));
  if (!std::isfinite(dot(side, side))) return first;
  const Matrix4f second = rotation_from_axes(ahead, side);
  const auto close = [](float a, float b) { return std::abs(a - b) <= tolerance; };
  return std::ranges::equal(first.entries, second.entries, close) ? first : second;
}

}  // namespace

Matrix4f view_rotation(Vec3d forward, Vec3d up) {
  // Mesa works in float, where the squared length of a huge or tiny vector is lost.
  const Vec3f sight = forward.as<float>();
  const Vec3f ahead = unit(sight);
  const Vec3f across = cross(ahead, up.as<float>());
  const Matrix4f rotation = rotation_from_axes(ahead, unit(across));
  if (std::isnormal(dot(sight, sight)) && std::isnormal(dot(across, across))) return rotation;
  return mended(rotation, forward, up);
}

std::optional<Matrix4d> perspective(double fovy_degrees, double aspect, double z_near,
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

std::optional<Magnification> pick(Vec2d centre, Vec2d size, Viewport viewport) {
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  return Magnification{
      .translation = {(viewport.width - 2 * (centre.x - viewport.x)) / size.x,
                      (viewport.height - 2 * (centre.y - viewport.y)) / size.y, 0},
      .scale = {viewport.width / size.x, viewport.height / size.y, 1},
  };
}

}  // namespace glung::matrix
