#include "nurbs/knots.hpp"

#include <algorithm>
#include <cmath>

namespace glung::nurbs {
namespace {

// Moves each knot down onto the first of its cluster.
void close_clusters(std::span<float> knots) {
  for (std::size_t i = 1; i < knots.size(); ++i) {
    if (knots[i] - knots[i - 1] < coincident) knots[i] = knots[i - 1];
  }
}

}  // namespace

Error check_knots(std::span<const float> knots, int order) {
  if (order < 1 || order > max_order) return Error::unsupported_order;
  const auto k = static_cast<std::size_t>(order);
  if (knots.size() < 2 * k) return Error::too_few_knots;
  if (knots[knots.size() - k] - knots[k - 1] < coincident) return Error::empty_knot_range;
  // The first test also finds knots that are infinite or no number.
  if (!std::isfinite(knots.back() - knots.front()) ||
      std::ranges::adjacent_find(knots, [](float a, float b) { return !(a <= b); }) != knots.end())
    return Error::decreasing_knots;
  std::size_t run = 1;
  for (std::size_t i = 1; i < knots.size(); ++i) {
    run = knots[i] - knots[i - 1] < coincident ? run + 1 : 1;
    if (run > k) return Error::knot_multiplicity;
  }
  return Error::none;
}

std::vector<float> merge_knots(std::span<Spline> maps, Axis axis) {
  for (Spline& map : maps) close_clusters(map.basis[axis].knots);
  std::vector<float> breaks = maps.front().basis[axis].knots;
  if (maps.size() > 1) {
    for (const Spline& map : maps.subspan(1))
      breaks.insert(breaks.end(), map.basis[axis].knots.begin(), map.basis[axis].knots.end());
    std::ranges::sort(breaks);
    close_clusters(breaks);
    for (Spline& map : maps) {
      for (float& knot : map.basis[axis].knots)
        knot = *(std::ranges::upper_bound(breaks, knot) - 1);
    }
  }

  float low = breaks.front();
  float high = breaks.back();
  for (const Spline& map : maps) {
    const KnotVector& basis = map.basis[axis];
    low = std::max(low, basis.knots[basis.order - 1]);
    high = std::min(high, basis.knots[basis.point_count()]);
  }
  std::size_t kept = 0;
  for (const float knot : breaks) {
    if (knot >= low && knot <= high && (kept == 0 || knot != breaks[kept - 1]))
      breaks[kept++] = knot;
  }
  breaks.resize(kept);
  return breaks;
}

}  // namespace glung::nurbs
