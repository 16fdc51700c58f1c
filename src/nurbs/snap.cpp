#include "nurbs/snap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// The corners in rising order along one axis.
class Order {
 public:
  // Also aligns their coordinates on that axis.
  Order(std::span<Vec2f> points, Axis axis, std::span<const float> knots, float reach) {
    sorted_.resize(points.size());
    ties_.resize(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) sorted_[i] = {coordinate(points[i], axis), i};
    std::ranges::sort(sorted_, {}, &Corner::position);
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

  struct Corner {
    float position;
    std::uint32_t index;
  };

  // Those strictly between two of them, or level with both.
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

  Buffer<Corner, 64> sorted_;
  Buffer<Ties, 64> ties_;  // for each corner, the ranks of those level with it
};

}  // namespace

void snap(Polygons& polygons, const Patches& patches, Polygons& snapped) {
  const Box domain = patches.domain();
  const Vec2f reach{domain[along_u].rounding_reach(), domain[along_v].rounding_reach()};
  const std::span<Vec2f> points = polygons.points;
  const Order by_u(points, along_u, patches.breaks(along_u), reach.x);
  const Order by_v(points, along_v, patches.breaks(along_v), reach.y);

  auto& result = snapped.points;
  result.reserve(points.size());
  // Very many long slanting edges would make the search quadratic; then the rest go without.
  double searches_left = max_vertices;
  const auto add_corners_on = [&](std::uint32_t from, std::uint32_t to) {
    const Vec2f a = points[from];
    const Vec2f b = points[to];
    if (a == b) return;
    const auto is_between = [](float x, float p, float q) {
      return p == q ? x == p : std::min(p, q) < x && x < std::max(p, q);
    };
    const double least = margin_area(a, b, reach);
    const std::size_t first = result.size();
    const std::span candidates =
        std::ranges::min(by_u.between(from, to), by_v.between(from, to), {}, std::ranges::size);
    searches_left -= static_cast<double>(candidates.size());
    for (const Order::Corner& candidate : candidates) {
      const Vec2f corner = points[candidate.index];
      if (std::abs(orientation(a, b, corner)) <= least && is_between(corner.x, a.x, b.x) &&
          is_between(corner.y, a.y, b.y))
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
      if (searches_left > 0) add_corners_on(i, i + 1 == end ? first : i + 1);
    }
    snapped.end_polygon();
    first = end;
  }
}

}  // namespace glung::nurbs
