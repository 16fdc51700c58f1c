// Polygons for the tessellator's cases, tests and benchmark.
#pragma once

#include "tools/cases/tessellation.hpp"
#include "tools/cases/tessellation_oracle.hpp"

namespace glung::cases {

// Every `stride`-th of `count` points on a circle.
Contour ring(double x, double y, double radius, int count, int stride = 1);
// A simple contour, each of whose points is at a random distance from the origin.
Contour star(harness::Random& random, int count, double least_radius);
// Random points in the unit square.
Contour scribble(harness::Random& random, int count);
// A square with `side` times `side` square holes.
Contours sieve(int side);

// Polygons with many vertices within rounding of an edge, on which Mesa may crash.
Contours tangle(harness::Random& random);

enum class Mode { primitives, edge_flags, boundary };

// Draws one polygon, with all callbacks set.
Tessellations::Job polygon_job(const Contours& contours, Mode mode = Mode::primitives,
                               unsigned rule = GLU_TESS_WINDING_ODD, Position normal = {});

}  // namespace glung::cases
