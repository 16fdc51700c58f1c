#include "nurbs/spline/knots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glung::nurbs {
namespace {

constexpr float below_all = -std::numeric_limits<float>::infinity();

// Dividing by a shorter span could overflow.
constexpr float shortest_span = 1e-18f;

// Whether more knots than the order lie in a row, each less than `reach` from the next.
bool has_long_cluster(std::span<const float> knots, std::size_t order, float reach) {
  for (std::size_t i = 1, first = 0; i < knots.size(); ++i) {
    if (knots[i] - knots[i - 1] >= reach) first = i;
    if (i - first == order) return true;
  }
  return false;
}

// Knots are merged as in Mesa, unless that would tear the spline or distort a tiny domain.
float merging_reach(std::span<const Spline> maps, Axis axis) {
  for (const Spline& map : maps) {
    const auto& [order, knots] = map.basis[axis];
    if (knots[knots.size() - order] - knots[order - 1] < 1000 * coincident ||
        has_long_cluster(knots, order, coincident))
      return shortest_span;
  }
  return coincident;
}

// Moves each knot down onto the first of its cluster.
void close_clusters(std::span<float> knots, float reach) {
  float first = below_all;
  for (float& knot : knots) {
    if (knot - first < reach) {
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
  if (knots[knots.size() - k] - knots[k - 1] < shortest_span) return Error::empty_knot_range;
  // Knots that are infinite or no number count as decreasing.
  if (!std::isfinite(knots.back() - knots.front())) return Error::decreasing_knots;
  for (std::size_t i = 1; i < knots.size(); ++i) {
    if (!(knots[i - 1] <= knots[i])) return Error::decreasing_knots;
  }
  return has_long_cluster(knots, k, shortest_span) ? Error::knot_multiplicity : Error::none;
}

bool repeats_are_harmless(const Source& source, Axis axis) {
  const Source::Direction& along = source.along[axis];
  const Source::Direction& across = source.along[other(axis)];
  float longest_leg = 0;
  float longest_hidden = 0;
  for (std::size_t i = 0; i + 1 < along.points; ++i) {
    // A control point has no effect if all its knots are equal.
    const auto is_hidden = [&](std::size_t k) {
      return along.knots[k + along.order] - along.knots[k] < shortest_span;
    };
    for (std::size_t j = 0; j < across.points; ++j) {
      const float* point = source.values + i * along.stride + j * across.stride;
      for (int c = 0; c < source.type.size; ++c) {
        const float leg = std::abs(point[along.stride + c] - point[c]);
        float& longest = is_hidden(i) || is_hidden(i + 1) ? longest_hidden : longest_leg;
        longest = std::max(longest, leg);
      }
    }
  }
  return longest_hidden < longest_leg / 50;
}

PooledVector<float> merge_knots(std::span<Spline> maps, Axis axis) {
  const float reach = merging_reach(maps, axis);
  for (Spline& map : maps) close_clusters(map.basis[axis].knots, reach);
  PooledVector<float> all = maps.front().basis[axis].knots;
  // Knots of different maps may form clusters too.
  if (maps.size() > 1) {
    for (const Spline& map : maps.subspan(1))
      all.insert(all.end(), map.basis[axis].knots.begin(), map.basis[axis].knots.end());
    std::ranges::sort(all);
    close_clusters(all, reach);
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
  std::size_t kept = 0;
  for (const float knot : all) {
    if (knot >= shared.low && knot <= shared.high && (kept == 0 || knot > all[kept - 1]))
      all[kept++] = knot;
  }
  all.resize(kept);
  return all;
}

}  // namespace glung::nurbs
