// Polygons for the tessellator's cases, tests and benchmark.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "tools/harness/random.hpp"

namespace glung::cases {

using Position = std::array<double, 3>;
using Contour = std::vector<Position>;
using Contours = std::vector<Contour>;

template <class Change>
void change_points(Contours& contours, Change change) {
  for (Contour& contour : contours) std::for_each(contour.begin(), contour.end(), change);
}

// Turns one axis towards another.
void rotate(Contours& contours, std::size_t from, std::size_t to, double angle);

// Random points whose coordinates are the whole numbers up to `size`, over the divisor.
Contour on_grid(harness::Random& random, int count, int size, double divisor = 1);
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

}  // namespace glung::cases
