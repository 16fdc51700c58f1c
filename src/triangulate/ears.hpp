// Triangulates one small contour by cutting off ears: G. Meisters, "Polygons have ears", American
// Mathematical Monthly 82(6), 1975.
#pragma once

#include "triangulate/common.hpp"

namespace glung::triangulate {

// A set of points is the bits of one word.
inline constexpr std::size_t max_ear_points = 32;

enum class EarOutcome { done, doubtful, crossed };

// The contour has up to max_ear_points points, and the rest is from its Survey. The triangles fill
// it under any rule.
EarOutcome cut_ears(std::span<const Point> contour, Point extent, int winding, Corners& corners);

// The same for two contours, if one is a hole in the other. It is joined to that by a bridge, which
// takes two more points. Both lie in one array, which the outer one begins.
EarOutcome cut_ears_round_hole(std::span<const Point> outer, std::span<const Point> hole,
                               WindingRule rule, Corners& corners);

}  // namespace glung::triangulate
