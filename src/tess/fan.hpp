// Mesa's shortcut: one small contour is drawn as a fan about its first point, without a sweep, if
// all the fan's triangles turn the same way.
#pragma once

#include "tess/polygon.hpp"

namespace glung::tess {

inline constexpr std::size_t max_fan_points = 100;

enum class Fan {
  unfit,        // the polygon needs the sweep, in Mesa too
  overlapping,  // Mesa takes the shortcut, but its triangles overlap, so we sweep
  empty,        // nothing is to be drawn
  forward,      // the points as they came run anticlockwise about the normal
  backward,     // they do once all but the first are reversed
};

// Never gives `overlapping` to a caller that cannot combine, since the sweep would need crossings.
Fan fit_fan(const Polygon& polygon);

// Whether the outline that the sweep gave for an overlapping fan encloses under a thousandth of the
// fan's area.
bool cancels_itself(const Polygon& polygon, const Tessellation& outline);

}  // namespace glung::tess
