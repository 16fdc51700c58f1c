// The shortcut for one small contour that a fan about its first point covers.
#pragma once

#include <span>

#include "tess/polygon.hpp"

namespace glung::tess {

inline constexpr std::size_t max_fan_points = 100;

enum class Fan { unfit, empty, forward, backward };

// A normal of zero is computed. Points that are not finite are unfit.
Fan fit_fan(std::span<const Vec3d> points, const Vec3d& normal, WindingRule rule);

}  // namespace glung::tess
