#include "nurbs/spline/knots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glung::nurbs {
namespace {

constexpr float below_all = -std::numeric_limits<float>::infinity();

// Moves each knot down onto the first of its cluster.
void close_clusters(std::span<float> knots) {
  float first = below_all;
  for (float& knot : knots) {
    if (knot - first < coincident) {
      knot = first;
    } else {
      first = knot;
    }
  }
}

// Lists the knots of several maps in `all`, rising, and closes the clusters that they form
// together.
void pool_knots(std::span<const Spline> maps, Axis axis, std::span<float> all) {
  auto next = all.begin();
  for (const Spline& map : maps) next = std::ranges::copy(map.basis[axis].knots, next).out;
  std::ranges::sort(all);
  close_clusters(all);
  for (const Spline& map : maps) {
    for (float& knot : map.basis[axis].knots) knot = *(std::ranges::upper_bound(all, knot) - 1);
  }
}

}  // namespace

Error check_knots(std::span<const float> knots, int order) {
  if (order < 1 || order > max_order) return Error::unsupported_order;
  const auto k = static_cast<std::size_t>(order);
  if (knots.size() < 2 * k) return Error::too_few_knots;
  if (knots[knots.size() - k] - knots[k - 1] < coincident) return Error::empty_knot_range;
  // Knots that are infinite or no number count as decreasing.
  if (!std::isfinite(knots.back() - knots.front())) return Error::decreasing_knots;
  Error error = Error::none;
  for (std::size_t i = 1, cluster = 0; i < knots.size(); ++i) {
    if (knots[i] - knots[i - 1] >= coincident) {
      cluster = i;
    } else if (!(knots[i - 1] <= knots[i])) {
      return Error::decreasing_knots;
    } else if (i - cluster == k) {
      error = Error::knot_multiplicity;
    }
  }
  return error;
}

std::span<const float> merge_knots(std::span<const Spline> maps, Axis axis, Arena& arena) {
  std::size_t count = 0;
  for (const Spline& map : maps) {
    close_clusters(map.basis[axis].knots);
    count += map.basis[axis].knots.size();
  }
  const std::span breaks = arena.take<float>(count);
  if (maps.size() > 1) pool_knots(maps, axis, breaks);
  const std::span all = maps.size() > 1 ? breaks : maps.front().basis[axis].knots;

  Interval shared{all.front(), all.back()};
  for (const Spline& map : maps) {
    const KnotVector& basis = map.basis[axis];
    shared.low = std::max(shared.low, basis.knots[basis.order - 1]);
    shared.high = std::min(shared.high, basis.knots[basis.point_count()]);
  }
  std::size_t kept = 0;
  float latest = below_all;
  for (const float knot : all) {
    if (knot > latest && knot >= shared.low && knot <= shared.high) breaks[kept++] = latest = knot;
  }
  return breaks.first(kept);
}

}  // namespace glung::nurbs
