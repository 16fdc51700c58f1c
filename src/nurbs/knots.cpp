#include "nurbs/knots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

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
  std::vector<float> breaks;
  for (Spline& map : maps) {
    std::vector<float>& knots = map.basis[axis].knots;
    close_clusters(knots);
    breaks.insert(breaks.end(), knots.begin(), knots.end());
  }
  if (maps.size() > 1) {
    std::ranges::sort(breaks);
    close_clusters(breaks);
    for (Spline& map : maps) {
      for (float& knot : map.basis[axis].knots)
        knot = *(std::ranges::upper_bound(breaks, knot) - 1);
    }
  }
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());

  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();
  for (const Spline& map : maps) {
    const KnotVector& basis = map.basis[axis];
    if (basis.knots.empty()) continue;
    low = std::max(low, basis.knots[basis.order - 1]);
    high = std::min(high, basis.knots[basis.point_count()]);
  }
  std::erase_if(breaks, [&](float knot) { return knot < low || knot > high; });
  return breaks;
}

}  // namespace glung::nurbs
