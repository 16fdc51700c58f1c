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

std::vector<float> merge_knots(std::span<Spline> maps, Axis axis) {
  std::vector<float> all;
  for (Spline& map : maps) {
    std::vector<float>& knots = map.basis[axis].knots;
    close_clusters(knots);
    all.insert(all.end(), knots.begin(), knots.end());
  }
  // Knots of different maps may form clusters too.
  if (maps.size() > 1) {
    std::ranges::sort(all);
    close_clusters(all);
    for (Spline& map : maps) {
      for (float& knot : map.basis[axis].knots) knot = *(std::ranges::upper_bound(all, knot) - 1);
    }
  }
  Interval shared{all.front(), all.back()};
  for (const Spline& map : maps) {
    const KnotVector& basis = map.basis[axis];
    shared.low = std::max(shared.low, basis.knots[basis.order - 1]);
    shared.high = std::min(shared.high, basis.knots[basis.point_count()]);
  }
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::erase_if(all, [&](float knot) { return knot < shared.low || knot > shared.high; });
  return all;
}

}  // namespace glung::nurbs
