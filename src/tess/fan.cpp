#include "tess/fan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "tess/plane.hpp"

namespace glung::tess {
namespace {

using Spokes = std::array<Vec3d, max_fan_points>;

Vec3d direction(Vec3d vector) {
  return unit(vector * scale_to_unit(magnitude(vector)));
}

// Measures each triangle's angles about the centre, and looks for two that overlap.
bool sectors_overlap(std::span<const Vec3d> spokes, Vec3d normal) {
  constexpr double turn = 2 * std::numbers::pi;
  constexpr double rounding = 1e-12;
  const Vec3d longest = *std::max_element(
      spokes.begin(), spokes.end(), [](Vec3d a, Vec3d b) { return magnitude(a) < magnitude(b); });
  const double scale = scale_to_unit(magnitude(longest));
  const Vec3d up = cross(direction(normal), direction(longest));
  const Vec3d across = cross(up, direction(normal));
  const auto flatten = [&](Vec3d spoke) {
    return Point{dot(spoke * scale, across), dot(spoke * scale, up)};
  };

  std::array<std::pair<double, double>, max_fan_points> sectors;
  std::size_t count = 0;
  for (std::size_t k = 0; k + 1 < spokes.size(); ++k) {
    const Point from = flatten(spokes[k]);
    const Point to = flatten(spokes[k + 1]);
    if (doubled_area({0, 0}, from, to) <= rounding) continue;
    const double start = std::atan2(from.y, from.x);
    const double end = std::atan2(to.y, to.x);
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
  for (const Vec3d spoke : spokes.subspan(1)) {
    const double offset = dot(spoke, sideways);
    if (std::isnan(offset)) return false;
    left_visits += static_cast<int>(offset > 0) & static_cast<int>(previous <= 0);
    right_visits += static_cast<int>(offset < 0) & static_cast<int>(previous >= 0);
    previous = offset;
  }
  return std::max(left_visits, right_visits) == 1;
}

// Adds up the triangles' normals, each turned to agree with the sum so far.
Vec3d fan_normal(std::span<const Vec3d> spokes) {
  Vec3d normal{};
  for (std::size_t k = 0; k + 1 < spokes.size(); ++k) {
    const Vec3d part = cross(spokes[k], spokes[k + 1]);
    normal = dot(part, normal) >= 0 ? normal + part : normal - part;
  }
  return normal;
}

}  // namespace

Fan fit_fan(std::span<const Vec3d> points, Vec3d normal, WindingRule rule) {
  if (points.size() < 3) return is_in_range(points) ? Fan::empty : Fan::unfit;
  Spokes storage;
  const std::span spokes(storage.data(), points.size() - 1);
  double size = 0;
  for (std::size_t k = 0; k < spokes.size(); ++k) {
    spokes[k] = points[k + 1] - points[0];
    size += std::abs(spokes[k].x) + std::abs(spokes[k].y) + std::abs(spokes[k].z);
  }
  if (!(size + magnitude(points[0]) < max_coordinate) && !is_in_range(points)) return Fan::unfit;
  if (size < tiny_size) {
    for (Vec3d& spoke : spokes) spoke = spoke * scale_to_unit(size);
  }
  if (normal == Vec3d{}) normal = fan_normal(spokes);

  bool turns_left = false;
  bool turns_right = false;
  bool jumps = false;  // across the centre, from where it may start another round
  for (std::size_t k = 0; k + 1 < spokes.size(); ++k) {
    const double turn = dot(cross(spokes[k], spokes[k + 1]), normal);
    turns_left |= !(turn <= 0);
    turns_right |= !(turn >= 0);
    if (turns_left && turns_right) return Fan::unfit;
    if (turn == 0) jumps |= dot(spokes[k], spokes[k + 1]) < 0;
  }
  if (!turns_left && !turns_right) return Fan::empty;
  if (rule == (turns_left ? WindingRule::negative : WindingRule::positive)) return Fan::empty;

  // Two triangles cannot go all the way round.
  if (spokes.size() > 3 && (jumps || !plainly_turns_once(spokes, normal)) &&
      sectors_overlap(spokes, turns_left ? normal : -normal)) {
    return Fan::unfit;
  }
  if (rule == WindingRule::abs_geq_two) return Fan::empty;
  return turns_left ? Fan::forward : Fan::backward;
}

}  // namespace glung::tess
