// The shortcut past the tessellator, against every pair of edges in whole numbers.
#include "nurbs/trim/plain_loops.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/trig.hpp"
#include "support/catch.hpp"
#include "support/libraries.hpp"
#include "tools/harness/random.hpp"

namespace glung::test {
namespace {

using GridPoint = Vec2<int>;
using GridLoop = std::vector<GridPoint>;

struct GridEdge {
  GridPoint from, to;
  std::size_t loop;

  int side(GridPoint p) const {
    const int area = (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
    return (area > 0) - (area < 0);
  }
  bool holds(GridPoint p) const {
    return side(p) == 0 && (p.x - from.x) * (p.x - to.x) + (p.y - from.y) * (p.y - to.y) <= 0;
  }
  bool crosses(const GridEdge& other) const {
    return side(other.from) * side(other.to) < 0 && other.side(from) * other.side(to) < 0;
  }
};

bool are_plain_by_definition(const std::vector<GridLoop>& loops) {
  std::vector<GridEdge> edges;
  for (std::size_t k = 0; k < loops.size(); ++k) {
    for (std::size_t i = 0; i < loops[k].size(); ++i) {
      edges.push_back({loops[k][i], loops[k][(i + 1) % loops[k].size()], k});
    }
  }
  // A corner lies on its own two edges, and on no other.
  for (const GridEdge& edge : edges) {
    const auto holds_corner = [&](const GridEdge& other) { return other.holds(edge.from); };
    const auto crosses = [&](const GridEdge& other) { return other.crosses(edge); };
    if (std::ranges::count_if(edges, holds_corner) != 2 || std::ranges::any_of(edges, crosses)) {
      return false;
    }
  }
  for (std::size_t k = 0; k < loops.size(); ++k) {
    const GridPoint p = loops[k].back();
    int area = 0;
    double turns = 0;
    for (const auto& [from, to, loop] : edges) {
      const GridPoint a = from - p, b = to - p;
      const int across = a.x * b.y - a.y * b.x;
      if (loop == k) area += across;
      if (loop != k) turns += std::atan2(across, a.x * b.x + a.y * b.y) / (2 * pi);
    }
    if (std::lround(turns) != (area > 0 ? 0 : 1)) return false;
  }
  return true;
}

// Rounding to a coarse grid makes repeated corners, spikes and loops that touch.
GridLoop random_loop(harness::Random& random, double radius, bool clockwise) {
  GridLoop loop(random.pick({3, 3, 4, 5, 8, 20}));
  const Vec2d centre = {random.real(-6, 6), random.real(-6, 6)};
  const double start = random.real(0, 2 * pi), spikiness = random.pick({0.0, 0.2, 0.9});
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(loop.size());
    const SinCos angle = sin_cos(start + (clockwise ? -2 : 2) * pi * share);
    const Vec2d p =
        centre + Vec2d{angle.cos, angle.sin} * (radius * (1 - random.real(0, spikiness)));
    loop[i] = {static_cast<int>(std::lround(p.x)), static_cast<int>(std::lround(p.y))};
  }
  if (random.chance(0.1)) std::swap(loop[0], loop[2]);
  return loop;
}

TEST_CASE("Loops are called plain exactly if they lie apart and nest as they should") {
  std::array<int, 3> plain_by_count = {};
  for (int index = 0; index < scaled(20'000); ++index) {
    harness::Random random(31, index);
    std::vector<GridLoop> loops(random.integer(1, 3));
    nurbs::Polygons polygons;
    for (std::size_t k = 0; k < loops.size(); ++k) {
      const double radius = std::array{30.0, 10.0, 2.0}[k] * random.pick({1.0, 1.0, 1.0, 0.2});
      loops[k] = random_loop(random, radius, (k == 1) != random.chance(0.15));
      for (const auto [x, y] : loops[k]) {
        polygons.points.push_back({static_cast<float>(x), static_cast<float>(y)});
      }
      polygons.end_polygon();
    }
    const bool plain = are_plain_by_definition(loops);
    if (nurbs::are_plain(polygons) != plain) FAIL("case " << index << " is plain: " << plain);
    plain_by_count[loops.size() - 1] += plain ? 1 : 0;
  }
  CHECK(std::ranges::min(plain_by_count) > scaled(100));
}

}  // namespace
}  // namespace glung::test
