// Triangulates one small contour by cutting off ears: G. Meisters, "Polygons have ears", American
// Mathematical Monthly 82(6), 1975.
#pragma once

#include "triangulate/survey.hpp"

namespace glung::triangulate {

enum class EarOutcome { done, doubtful, crossed };

// Takes up to 32 points. The triangles fill the contour under any rule.
EarOutcome cut_ears(const Survey& survey, Corners& corners);

// The same for a contour and a hole within its box. They are joined by a bridge, which takes two
// more points. Both lie in one array, which the outer one begins.
EarOutcome cut_ears(const Survey& outside, const Survey& inside, Corners& corners);

}  // namespace glung::triangulate
