// From a matrix back to the camera that made it. Each gives nothing for a matrix that is singular,
// not finite or of another kind.
#pragma once

#include <optional>

#include "matrix/transform.hpp"

namespace glung::camera {

struct Pose {
  Vec3d eye, direction, up;
};

std::optional<Pose> recover_view(const Matrix4d& modelview);

struct Lens {
  matrix::Planes<double> planes;
  bool is_perspective;

  double fovy_degrees() const;
  double aspect() const { return (planes.right - planes.left) / (planes.top - planes.bottom); }
};

std::optional<Lens> recover_lens(const Matrix4d& projection, matrix::DepthRange range);

}  // namespace glung::camera
