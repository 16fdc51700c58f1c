#include "nurbs/snap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "nurbs/edge.hpp"
#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// The corners in rising order along one axis.
using Order = std::vector<Vec2f*>;

Order align(std::span<Vec2f> points, Axis axis, std::span<const float> knots, float reach) {
  Order order;
  order.reserve(points.size());
  for (Vec2f& point : points) order.push_back(&point);
  const auto member = axis == along_u ? &Vec2f::x : &Vec2f::y;
  std::ranges::sort(order, {}, member);
  float latest = -std::numeric_limits<float>::infinity();
  for (Vec2f* point : order) {
    float& value = point->*member;
    while (knots.size() > 1 && knots.front() < value - reach) knots = knots.subspan(1);
    if (std::abs(knots.front() - value) <= reach) {
      latest = knots.front();
    } else if (value > latest + reach) {
      latest = value;
    }
    value = latest;
  }
  return order;
}

std::span<Vec2f* const> between(const Order& order, float Vec2f::*member, Vec2f a, Vec2f b) {
  const auto [low, high] = std::minmax(a.*member, b.*member);
  const auto first = std::ranges::lower_bound(order, low, {}, member);
  return {first, std::ranges::upper_bound(first, order.end(), high, {}, member)};
}

}  // namespace

void snap(Polygons& polygons, const Patches& patches) {
  const Box domain = patches.domain();
  const Vec2f reach{rounding_reach(domain[along_u]), rounding_reach(domain[along_v])};
  const Order by_u = align(polygons.points, along_u, patches.breaks(along_u), reach.x);
  const Order by_v = align(polygons.points, along_v, patches.breaks(along_v), reach.y);

  std::vector<Vec2f> result;
  result.reserve(polygons.points.size());
  double corners_tried = 0;
  const auto add_corners_on = [&](Vec2f a, Vec2f b) {
    // Level and upright edges now pass exactly through any corner that they are near.
    if (a.x == b.x || a.y == b.y) return;
    auto corners = between(by_u, &Vec2f::x, a, b);
    if (corners.size() > 32)
      corners = std::ranges::min(corners, between(by_v, &Vec2f::y, a, b), {}, std::ranges::size);
    require_at_most(corners_tried += static_cast<double>(corners.size()), 4 * max_vertices);
    const double least = margin_area(a, b, reach);
    const auto first = std::ssize(result);
    for (const Vec2f* corner : corners) {
      const auto within = [&](float Vec2f::*member) {
        return std::clamp(corner->*member, std::min(a.*member, b.*member),
                          std::max(a.*member, b.*member)) == corner->*member;
      };
      if (std::abs(orientation(a, b, *corner)) <= least && *corner != a && *corner != b &&
          within(&Vec2f::x) && within(&Vec2f::y))
        result.push_back(*corner);
    }
    std::ranges::sort(result.begin() + first, result.end(), {}, [&](Vec2f corner) {
      return std::abs(double{corner.x} - a.x) + std::abs(double{corner.y} - a.y);
    });
    require_at_most(static_cast<double>(result.size()), 2 * max_line_vertices);
  };
  std::uint32_t first = 0;
  for (std::uint32_t& end : polygons.ends) {
    for (std::uint32_t i = first; i < end; ++i) {
      result.push_back(polygons.points[i]);
      add_corners_on(polygons.points[i], polygons.points[i + 1 == end ? first : i + 1]);
    }
    first = std::exchange(end, static_cast<std::uint32_t>(result.size()));
  }
  polygons.points = std::move(result);
}

}  // namespace glung::nurbs
