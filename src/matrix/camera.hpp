// The matrices behind GLU's camera calls, with Mesa's rounding.
#pragma once

#include <optional>

#include "base/vec.hpp"
#include "matrix/matrix.hpp"

namespace glung::matrix {

// The rotation that turns `forward` to -z and `up` towards +y. Rows that the two vectors leave
// undetermined are zero.
Matrix4f view_rotation(Vec3d forward, Vec3d up);

// Nothing if the view has no width, height or depth.
std::optional<Matrix4d> perspective(double fovy_degrees, double aspect, double z_near,
                                    double z_far);

// A translation and then a scale, which together make a region of the window fill the viewport.
struct Magnification {
  Vec3d translation, scale;
};

// Nothing if the region is empty.
std::optional<Magnification> pick(Vec2d centre, Vec2d size, Viewport viewport);

}  // namespace glung::matrix
