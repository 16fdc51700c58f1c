#include "camera/recovery.hpp"

#include <cmath>

#include "camera/precise.hpp"

namespace glung::camera {
namespace {

using matrix::DepthRange;

std::optional<Lens> recover_frustum(const Matrix4d& m, DepthRange range) {
  // At distance d, the device depth is m(2, 3) / d - m(2, 2).
  const auto distance = [&](double depth) {
    return depth + m(2, 2) == 0 ? HUGE_VAL : m(2, 3) / (depth + m(2, 2));
  };
  const double z_near = distance(range.at_near);
  const double z_far = distance(range.at_far);
  if (z_near <= 0 || z_far <= 0 || std::isinf(z_near)) return std::nullopt;
  const auto side = [&](int axis, double edge) {
    return z_near * (m(axis, 2) + edge) / m(axis, axis);
  };
  return Lens{{side(0, -1), side(0, 1), side(1, -1), side(1, 1), z_near, z_far}, true};
}

Lens recover_box(const Matrix4d& m, DepthRange range) {
  const auto side = [&](int axis, double edge) { return (edge - m(axis, 3)) / m(axis, axis); };
  return {{side(0, -1), side(0, 1), side(1, -1), side(1, 1), -side(2, range.at_near),
           -side(2, range.at_far)},
          false};
}

}  // namespace

std::optional<Pose> recover_view(const Matrix4d& modelview) {
  if (modelview(3, 0) != 0 || modelview(3, 1) != 0 || modelview(3, 2) != 0) return std::nullopt;
  const auto to_object = inverse(modelview);
  if (!to_object) return std::nullopt;

  const auto image = [&m = *to_object](int c) {
    return Vec3d{m(0, c), m(1, c), m(2, c)} / m(3, 3);
  };
  // An uneven scale shears the eye's axes, so up is made perpendicular again.
  const Basis basis = view_basis(-image(2), image(1));
  if (!basis.is_complete()) return std::nullopt;
  return Pose{image(3), -basis.back, basis.up};
}

double Lens::fovy_degrees() const {
  if (!is_perspective) return 0;
  return (std::atan(planes.top / planes.z_near) - std::atan(planes.bottom / planes.z_near)) *
         (180 / pi);
}

std::optional<Lens> recover_lens(const Matrix4d& projection, DepthRange range) {
  // Any positive multiple of a projection is the same projection.
  const bool is_perspective = projection(3, 3) == 0;
  const double multiple = is_perspective ? -projection(3, 2) : projection(3, 3);
  Matrix4d m = projection;
  for (double& entry : m.entries) entry /= multiple;
  if (multiple <= 0 || !is_finite(m)) return std::nullopt;

  // Both kinds keep x and y out of the other rows, and use only one of the last two columns.
  const int unused = is_perspective ? 3 : 2;
  for (const double entry : {m(1, 0), m(2, 0), m(3, 0), m(0, 1), m(2, 1), m(3, 1), m(0, unused),
                             m(1, unused), m(3, unused)}) {
    if (entry != 0) return std::nullopt;
  }
  if (m(0, 0) == 0 || m(1, 1) == 0 || m(2, unused) == 0) return std::nullopt;
  return is_perspective ? recover_frustum(m, range) : recover_box(m, range);
}

}  // namespace glung::camera
