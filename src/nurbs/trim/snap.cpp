#include "nurbs/trim/snap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// Very many long slanting edges would make the search for corners on them quadratic. After this
// many candidates the rest go without.
constexpr double max_candidates = 1 << 26;

struct Corner {
  float position;
  std::uint32_t index;
};

using Corners = PooledBuffer<Corner, 16>;

// Spreads the points over as many buckets as there are of them, which leaves little to compare.
void sort_along(Axis axis, std::span<const Vec2f> points, Corners& sorted) {
  Interval span{coordinate(points.front(), axis), coordinate(points.front(), axis)};
  for (const Vec2f point : points) span = span.with(coordinate(point, axis));
  const double length = double{span.high} - span.low;
  const double scale = length > 0 ? static_cast<double>(points.size() - 1) / length : 0;
  const auto bucket = [&](const Corner& corner) {
    return static_cast<std::uint32_t>((double{corner.position} - span.low) * scale);
  };
  Corners corners;
  corners.resize(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) corners[i] = {coordinate(points[i], axis), i};
  PooledBuffer<std::uint32_t, 16> bucket_ends;
  bucket_ends.resize(points.size());
  sorted.resize(points.size());
  bucket_sort(corners, bucket, sorted, bucket_ends);
  for_each_slice(sorted, bucket_ends, [](std::span<Corner> few) {
    if (few.size() > 1) std::ranges::sort(few, {}, &Corner::position);
  });
}

// The corners in rising order along one axis.
class SortedCorners {
 public:
  // Also moves each coordinate on that axis onto a knot, or the one before it, that is within
  // reach.
  SortedCorners(std::span<Vec2f> points, Axis axis, std::span<const float> knots, float reach) {
    sort_along(axis, points, sorted_);
    ties_.resize(points.size());
    float latest = -std::numeric_limits<float>::infinity();
    for (auto& [position, index] : sorted_) {
      while (knots.size() > 1 && knots.front() < position - reach) knots = knots.subspan(1);
      if (std::abs(knots.front() - position) <= reach) {
        latest = knots.front();
      } else if (position > latest + reach) {
        latest = position;
      }
      position = (axis == along_u ? points[index].x : points[index].y) = latest;
    }
    for (std::uint32_t first = 0, end = 0; first < sorted_.size(); first = end) {
      while (end < sorted_.size() && sorted_[end].position == sorted_[first].position) ++end;
      for (std::uint32_t i = first; i < end; ++i) ties_[sorted_[i].index] = {first, end};
    }
  }

  // The corners that lie strictly between corners a and b or, if those are level, level with them.
  [[nodiscard]] std::span<const Corner> between(std::uint32_t a, std::uint32_t b) const {
    if (ties_[a].first == ties_[b].first)
      return std::span<const Corner>(sorted_).subspan(ties_[a].first,
                                                      ties_[a].end - ties_[a].first);
    const std::uint32_t first = std::min(ties_[a].end, ties_[b].end);
    const std::uint32_t end = std::max({ties_[a].first, ties_[b].first, first});
    return std::span<const Corner>(sorted_).subspan(first, end - first);
  }

 private:
  struct Ties {
    std::uint32_t first, end;
  };

  Corners sorted_;
  PooledBuffer<Ties, 16> ties_;  // for each corner, the ranks of those level with it
};

}  // namespace

void snap(Polygons& polygons, const Patches& patches, Polygons& snapped) {
  if (polygons.points.empty()) return;
  const Box domain = patches.domain();
  const Vec2f reach{domain[along_u].rounding_reach(), domain[along_v].rounding_reach()};
  const std::span<Vec2f> points = polygons.points;
  const SortedCorners by_u(points, along_u, patches.breaks(along_u), reach.x);
  const SortedCorners by_v(points, along_v, patches.breaks(along_v), reach.y);

  auto& result = snapped.points;
  result.reserve(points.size());
  double candidates_left = max_candidates;
  const auto add_corners_on = [&](std::uint32_t from, std::uint32_t to) {
    const Vec2f a = points[from];
    const Vec2f b = points[to];
    if (a == b) return;
    const auto is_between = [](float x, float p, float q) {
      return p == q ? x == p : std::min(p, q) < x && x < std::max(p, q);
    };
    const std::span candidates =
        std::ranges::min(by_u.between(from, to), by_v.between(from, to), {}, std::ranges::size);
    if (candidates.empty()) return;
    const double least = margin_area(a, b, reach);
    const std::size_t first = result.size();
    candidates_left -= static_cast<double>(candidates.size());
    for (const Corner& candidate : candidates) {
      const Vec2f corner = points[candidate.index];
      if (is_between(corner.x, a.x, b.x) && is_between(corner.y, a.y, b.y) &&
          std::abs(orientation(a, b, corner)) <= least)
        result.push_back(corner);
    }
    if (result.size() == first) return;
    std::ranges::sort(result.begin() + first, result.end(), {}, [&](Vec2f corner) {
      return std::abs(double{corner.x} - a.x) + std::abs(double{corner.y} - a.y);
    });
    require_at_most(static_cast<double>(result.size()), 2 * max_line_vertices);
  };
  std::uint32_t first = 0;
  for (const std::uint32_t end : polygons.ends) {
    for (std::uint32_t i = first; i < end; ++i) {
      result.push_back(points[i]);
      if (candidates_left > 0) add_corners_on(i, i + 1 == end ? first : i + 1);
    }
    snapped.end_polygon();
    first = end;
  }
}

}  // namespace glung::nurbs
