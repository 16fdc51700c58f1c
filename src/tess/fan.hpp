// The shortcut for one small contour that a fan about its first point covers.
#pragma once

#include "tess/polygon.hpp"

namespace glung::tess {

inline constexpr std::size_t max_fan_points = 100;

// Returns false if the polygon needs the sweep. Otherwise whatever is to be drawn goes into the
// empty `result`, whose one run is kept in `run`.
bool try_fan(const Polygon& polygon, Output output, Tessellation& result, Run& run);

}  // namespace glung::tess
