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

// From here on, and below its inverse, the sizes of the coordinates are worth a look.
constexpr double moderate_area = 1e140;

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

// A fan that turns one way is sound if it visits each side of its first spoke at most once.
bool plainly_turns_once(std::span<const Vec3d> spokes, Vec3d normal) {
  const Vec3d sideways = cross(normal, spokes[0]);
  int left_visits = 0;
  int right_visits = 0;
  double previous = 0;
  for (const Vec3d& spoke : spokes.subspan(1)) {
    const double offset = dot(spoke, sideways);
    if (offset > 0) {
      left_visits += previous > 0 ? 0 : 1;
    } else if (offset != 0) {
      right_visits += previous < 0 ? 0 : 1;
    }
    previous = offset;
  }
  return std::max(left_visits, right_visits) == 1;
}

bool is_excluded(WindingRule rule, bool turns_left) {
  return rule == (turns_left ? WindingRule::negative : WindingRule::positive);
}

Fan sound_fan(WindingRule rule, bool turns_left) {
  if (is_excluded(rule, turns_left) || rule == WindingRule::abs_geq_two) return Fan::empty;
  return turns_left ? Fan::forward : Fan::backward;
}

// `scale` is 1, but in a second try at a polygon that is too small for the arithmetic.
[[gnu::noinline]] Fan fit_in_space(std::span<const Vec3d> points, Vec3d given_normal,
                                   WindingRule rule, double scale) {
  Spokes storage;
  Spokes areas;
  const std::span spokes(storage.data(), points.size() - 1);
  const bool has_normal = given_normal != Vec3d{};
  Vec3d normal = given_normal;
  Vec3d previous = spokes[0] = (points[1] - points[0]) * scale;
  for (std::size_t k = 1; k < spokes.size(); ++k) {
    const Vec3d spoke = spokes[k] = (points[k + 1] - points[0]) * scale;
    const Vec3d area = areas[k] = cross(std::exchange(previous, spoke), spoke);
    if (!has_normal) normal = dot(area, normal) >= 0 ? normal + area : normal - area;
  }

  double left = 0;
  double right = 0;
  bool jumps = false;  // across the centre, from where it may start another round
  for (std::size_t k = 1; k < spokes.size(); ++k) {
    const double turn = dot(areas[k], normal);
    if (turn > 0) {
      left += turn;
    } else if (turn != 0) {
      right -= turn;
    } else {
      jumps |= dot(spokes[k - 1], spokes[k]) < 0;
    }
    if ((left != 0 && right != 0) || std::isnan(right)) return Fan::unfit;
  }
  if (!(left + right < moderate_area && is_in_range(points[0])) && !is_in_range(points))
    return Fan::unfit;
  if (left + right < 1 / moderate_area && scale == 1) {
    const double size = magnitude(longest(spokes));
    if (size > 0 && size < tiny_size)
      return fit_in_space(points, given_normal, rule, scale_to_unit(size));
  }
  if (left + right == 0) return Fan::empty;

  // Two triangles cannot go all the way round.
  const bool turns_left = left > 0;
  if (spokes.size() > 3 && !is_excluded(rule, turns_left) &&
      (jumps || !plainly_turns_once(spokes, normal)) &&
      sectors_overlap(spokes, turns_left ? normal : -normal)) {
    return Fan::unfit;
  }
  return sound_fan(rule, turns_left);
}

}  // namespace

// Most polygons that come here have one z, and two products for each point settle most of those.
Fan fit_fan(std::span<const Vec3d> points, const Vec3d& normal, WindingRule rule) {
  if (points.size() < 3) return is_in_range(points) ? Fan::empty : Fan::unfit;
  const Vec3d& centre = points[0];
  if (points[1].z != centre.z || points[2].z != centre.z || (normal.z == 0 && normal != Vec3d{})) {
    return fit_in_space(points, normal, rule, 1);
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
    if (points[k].z != centre.z) return fit_in_space(points, normal, rule, 1);
    const Point spoke = spoke_to(points[k]);
    const double turn = cross(previous, spoke);
    turns.include({turn, cross(first, spoke)});
    total += turn;
    previous = spoke;
  }
  const bool turns_left = turns.high.x() > 0;
  if (turns_left && turns.low.x() < 0) return Fan::unfit;
  if ((turns_left ? turns.low.y() > 0 : turns.high.y() < 0) && std::abs(total) < moderate_area &&
      is_in_range(centre)) {
    return sound_fan(rule, normal.z == 0 || turns_left == (normal.z > 0));
  }
  return fit_in_space(points, normal, rule, 1);
}

}  // namespace glung::tess
