#include "camera/view.hpp"

#include <algorithm>

#include "base/held_float_errors.hpp"

namespace glung::camera {
namespace {

// The same direction, scaled by a power of two so that its square fits a float.
Vec3f moderated(Vec3d v) {
  const double largest = magnitude(v);
  const int shift = largest > 0 && std::isfinite(largest) ? -std::ilogb(largest) : 0;
  return Vec3d{std::ldexp(v.x, shift), std::ldexp(v.y, shift), std::ldexp(v.z, shift)}.as<float>();
}

}  // namespace

Matrix4f extreme_view_rotation(Vec3d forward, Vec3d up) {
  const Vec3f plain_ahead = unit(forward.as<float>());
  const Matrix4f mesas = rotation_from_axes(plain_ahead, unit(cross(plain_ahead, up.as<float>())));

  // A program that traps floating-point errors must meet none that Mesa's arithmetic lacks.
  const HeldFloatErrors held;
  const Vec3f ahead = unit(moderated(forward));
  const Vec3f side = unit(moderated(cross(ahead, moderated(up)).as<double>()));
  if (!std::isfinite(dot(side, side))) return mesas;
  const Matrix4f scaled = rotation_from_axes(ahead, side);

  // Mesa's result stands unless overflow or underflow has spoilt it.
  const auto close = [](float a, float b) { return std::abs(a - b) <= 1e-5F; };
  return std::ranges::equal(mesas.entries, scaled.entries, close) ? mesas : scaled;
}

}  // namespace glung::camera
