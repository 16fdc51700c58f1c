#include "tess/fan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "tess/plane.hpp"

namespace glung::tess {
namespace {

using Spokes = std::array<Vec3d, max_fan_points>;

// Whether a fan's total turn and its centre show that nothing has overflowed or underflowed.
bool is_moderate(double total, const Vec3d& centre) {
  return std::abs(total) > 1e-140 && std::abs(total) < 1e140 && is_in_range(centre);
}

Vec3d longest(std::span<const Vec3d> spokes) {
  return *std::max_element(spokes.begin(), spokes.end(),
                           [](Vec3d a, Vec3d b) { return magnitude(a) < magnitude(b); });
}

Vec3d direction(Vec3d vector) {
  return unit(vector * scale_to_unit(magnitude(vector)));
}

// Measures each triangle's angles about the centre, and looks for two that overlap.
bool sectors_overlap(std::span<const Vec3d> spokes, Vec3d normal) {
  constexpr double turn = 2 * std::numbers::pi;
  constexpr double rounding = 1e-12;
  const double scale = scale_to_unit(magnitude(longest(spokes)));
  const Vec3d up = cross(direction(normal), direction(longest(spokes)));
  const Vec3d across = cross(up, direction(normal));
  const auto flatten = [&](Vec3d spoke) {
    return Point{dot(spoke * scale, across), dot(spoke * scale, up)};
  };

  std::array<std::pair<double, double>, max_fan_points> sectors;
  std::size_t count = 0;
  for (std::size_t k = 0; k + 1 < spokes.size(); ++k) {
    const Point from = flatten(spokes[k]);
    const Point to = flatten(spokes[k + 1]);
    if (cross(from, to) <= rounding) continue;
    const double start = std::atan2(from.y(), from.x());
    const double end = std::atan2(to.y(), to.x());
    sectors[count++] = {start, end < start ? end + turn : end};
  }
  std::sort(sectors.begin(), sectors.begin() + count);
  for (std::size_t k = 0; k < count; ++k) {
    const double next_start = k + 1 < count ? sectors[k + 1].first : sectors[0].first + turn;
    if (sectors[k].second > next_start + rounding) return true;
  }
  return false;
}

bool is_excluded(WindingRule rule, bool turns_left) {
  return rule == (turns_left ? WindingRule::negative : WindingRule::positive);
}

Fan sound_fan(WindingRule rule, bool turns_left) {
  if (is_excluded(rule, turns_left) || rule == WindingRule::abs_geq_two) return Fan::empty;
  return turns_left ? Fan::forward : Fan::backward;
}

// Adds up the triangles' normals, each turned to agree with the sum so far.
inline Vec3d fan_normal(std::span<const Vec3d> points) {
  Vec3d previous = points[2] - points[0];
  Vec3d normal = cross(points[1] - points[0], previous);
  for (const Vec3d& point : points.subspan(3)) {
    const Vec3d spoke = point - points[0];
    const Vec3d part = cross(previous, spoke);
    normal = dot(part, normal) >= 0 ? normal + part : normal - part;
    previous = spoke;
  }
  return normal;
}

// Settles what is left open for a fan that does not turn both ways. `total` adds up its turns.
[[gnu::noinline]] Fan fit_with_care(std::span<const Vec3d> points, const Vec3d& given_normal,
                                    WindingRule rule, double total) {
  if (!is_in_range(points) || std::isnan(total)) return Fan::unfit;
  Spokes storage;
  const std::span spokes(storage.data(), points.size());
  std::transform(points.begin(), points.end(), spokes.begin(),
                 [&](const Vec3d& point) { return point - points[0]; });
  if (const double size = magnitude(longest(spokes)); size > 0 && size < tiny_size) {
    for (Vec3d& spoke : spokes) spoke = spoke * scale_to_unit(size);
    return fit_fan(spokes, given_normal, rule);
  }
  if (total == 0 || is_excluded(rule, total > 0)) return Fan::empty;
  const Vec3d normal = given_normal == Vec3d{} ? fan_normal(points) : given_normal;
  return sectors_overlap(spokes, total > 0 ? normal : -normal) ? Fan::unfit
                                                               : sound_fan(rule, total > 0);
}

[[gnu::noinline]] Fan fit_in_space(std::span<const Vec3d> points, const Vec3d& given_normal,
                                   WindingRule rule) {
  const Vec3d normal = given_normal == Vec3d{} ? fan_normal(points) : given_normal;
  const std::size_t first = points[1] == points[0] ? 2 : 1;
  Vec3d previous = points[first] - points[0];
  const Vec3d sideways = cross(normal, previous);
  double total = 0;
  // A fan that turns one way is sound if it visits each side of its first spoke at most once, and
  // never jumps across the centre.
  int side = 0;
  int left_visits = 0;
  int right_visits = 0;
  bool jumps = false;
  for (const Vec3d& point : points.subspan(first + 1)) {
    const Vec3d spoke = point - points[0];
    const double turn = dot(cross(previous, spoke), normal);
    if (turn > 0 ? total < 0 : turn < 0 && total > 0) return Fan::unfit;
    if (turn == 0) jumps |= dot(previous, spoke) < 0;
    total += turn;
    previous = spoke;

    const double offset = dot(spoke, sideways);
    if (offset > 0) {
      left_visits += std::exchange(side, 1) != 1 ? 1 : 0;
    } else if (offset < 0) {
      right_visits += std::exchange(side, -1) != -1 ? 1 : 0;
    } else {
      side = 0;
    }
  }
  const bool is_plain =
      !jumps && std::max(left_visits, right_visits) == 1 && is_moderate(total, points[0]);
  return is_plain ? sound_fan(rule, total > 0) : fit_with_care(points, given_normal, rule, total);
}

}  // namespace

// Most polygons that come here have one z, and two products for each point settle most of those.
Fan fit_fan(std::span<const Vec3d> points, const Vec3d& normal, WindingRule rule) {
  if (points.size() < 3) return is_in_range(points) ? Fan::empty : Fan::unfit;
  const Vec3d& centre = points[0];
  if (points[1].z != centre.z || points[2].z != centre.z || (normal.z == 0 && normal != Vec3d{})) {
    return fit_in_space(points, normal, rule);
  }
  const auto spoke_to = [&](const Vec3d& point) {
    return Point{point.x, point.y} - Point{centre.x, centre.y};
  };
  const Point first = spoke_to(points[1]);
  Point previous = spoke_to(points[2]);
  double total = cross(first, previous);
  // In x, each spoke's turn from the one before; in y, from the first.
  Box turns{{total, total}, {total, total}};
  const std::size_t count = points.size() - (points.back() == centre ? 1 : 0);
  for (std::size_t k = 3; k < count; ++k) {
    if (points[k].z != centre.z) return fit_in_space(points, normal, rule);
    const Point spoke = spoke_to(points[k]);
    const double turn = cross(previous, spoke);
    turns.include({turn, cross(first, spoke)});
    total += turn;
    previous = spoke;
  }
  const bool turns_left = turns.high.x() > 0;
  if (turns_left && turns.low.x() < 0) return Fan::unfit;
  if ((turns_left ? turns.low.y() > 0 : turns.high.y() < 0) && is_moderate(total, centre)) {
    return sound_fan(rule, normal.z == 0 || turns_left == (normal.z > 0));
  }
  return fit_in_space(points, normal, rule);
}

}  // namespace glung::tess
