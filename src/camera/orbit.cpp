#include "camera/orbit.hpp"

#include <algorithm>
#include <cmath>

namespace glung::camera {
namespace {

double norm(const Quaternion& q) {
  return dot(q.v, q.v) + q.w * q.w;
}

Quaternion normalised(const Quaternion& q) {
  const double size = std::sqrt(norm(q));
  return {q.v / size, q.w / size};
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
  return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}

// Shepperd's method: of the four multiples of the quaternion, the largest is the most accurate.
Quaternion quaternion_of(const Basis& basis) {
  const auto& [x, y, z] = basis;
  const std::array<Quaternion, 4> multiples = {{
      {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y},
      {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z},
      {{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x},
      {{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z},
  }};
  return normalised(std::ranges::max(multiples, {}, norm));
}

// The direction of the point under the pointer. The sheet meets the ball without a kink.
Vec3d on_trackball(Vec2d p) {
  const double squared = p.x * p.x + p.y * p.y;
  return unit(Vec3d{p.x, p.y, squared <= 0.5 ? std::sqrt(1 - squared) : 0.5 / std::sqrt(squared)});
}

// Carries the camera round its pivot by a rotation in eye space. Normalising at every step keeps
// rounding from building up.
void turn(OrbitCamera& camera, const Quaternion& by) {
  const Vec3d old_back = camera.basis().back;
  camera.orientation = normalised(camera.orientation * by);
  camera.position = camera.position + (camera.basis().back - old_back) * camera.distance;
}

}  // namespace

std::optional<OrbitCamera> OrbitCamera::looking_at(Vec3d eye, Vec3d centre, Vec3d up) {
  const Basis basis = view_basis(centre - eye, up);
  if (!basis.is_complete()) return std::nullopt;
  return OrbitCamera{eye, quaternion_of(basis), dot(eye - centre, basis.back)};
}

Basis OrbitCamera::basis() const {
  // A quaternion that the caller wrote need not have unit length.
  const double twice = 2 / norm(orientation);
  const auto turned = [&](Vec3d axis) {
    const Vec3d swing = cross(orientation.v, axis) * twice;
    return axis + swing * orientation.w + cross(orientation.v, swing);
  };
  return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

bool OrbitCamera::is_finite() const {
  return std::ranges::all_of(
      std::array{position.x, position.y, position.z, norm(orientation), distance},
      [](double value) { return std::isfinite(value); });
}

void OrbitCamera::orbit(Vec2d degrees) {
  const SinCos half = sin_cos_degrees(std::hypot(degrees.x, degrees.y) / 2);
  turn(*this, {direction_of({-degrees.y, degrees.x, 0}) * half.sin, half.cos});
}

void OrbitCamera::drag(Vec2d from, Vec2d to) {
  // The camera turns against the scene, along the shortest arc.
  const Vec3d start = on_trackball(from);
  const Vec3d end = on_trackball(to);
  turn(*this, {cross(end, start), 1 + dot(end, start)});
}

void OrbitCamera::pan(Vec2d by) {
  const Basis axes = basis();
  position = position + axes.right * by.x + axes.up * by.y;
}

void OrbitCamera::dolly(double factor) {
  if (!(distance * factor > 0)) return;
  position = position + basis().back * (distance * factor - distance);
  distance *= factor;
}

}  // namespace glung::camera
