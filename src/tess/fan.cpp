#include "tess/fan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "tess/bounds.hpp"

namespace glung::tess {
namespace {

// Spoke k runs from the fan's centre, which is point 0, to point k.
struct Spokes {
  std::span<const Vec3d> points;
  double scale = 1;

  Vec3d operator()(std::size_t k) const { return (points[k] - points[0]) * scale; }
};

struct Turning {
  double total = 0;          // the sum of the triangles' signed areas, times some positive factor
  bool is_mixed = false;     // some triangles turn left and some right
  bool may_overlap = false;  // if false, they certainly do not
};

// Unless a normal is given, Mesa adds up those of the triangles, each turned to agree with the sum
// so far.
GLU_NG_INLINE Vec3d fan_normal(Spokes spokes, const Vec3d& given) {
  if (is_given(given)) return given;
  Vec3d normal = cross(spokes(1), spokes(2));
  for (std::size_t k = 3; k < spokes.points.size(); ++k) {
    const Vec3d part = cross(spokes(k - 1), spokes(k));
    normal = dot(part, normal) >= 0 ? normal + part : normal - part;
  }
  return normal;
}

// The signs of the turns are Mesa's test. Beside it, we watch on which side of the first spoke the
// others lie. A fan that turns one way cannot overlap itself if it enters each side at most once,
// and has no flat triangle that jumps across the centre.
template <class Spoke, class Turn, class Left>
GLU_NG_INLINE Turning follow_rim(std::size_t count, Spoke spoke_to, Turn turn_between,
                                 Left left_of) {
  const auto sign_of = [](double value) { return value > 0 ? 1.0 : value < 0 ? -1.0 : 0.0; };
  std::size_t k = 1;
  auto first = spoke_to(k);
  if (count > 3 && first == spoke_to(0)) [[unlikely]] {
    first = spoke_to(++k);  // some callers repeat a point
  }
  const auto leftwards = left_of(first);
  auto previous = spoke_to(++k);
  double total = turn_between(first, previous);
  double direction = sign_of(total);  // of the turns so far
  double side = direction;            // of the previous spoke
  int left_entries = side > 0 ? 1 : 0;
  int right_entries = side < 0 ? 1 : 0;
  bool jumps = total == 0 && dot(first, previous) < 0;
  while (++k < count) {
    const auto spoke = spoke_to(k);
    const double turn = turn_between(previous, spoke);
    const double offset = dot(spoke, leftwards);
    // Mostly both signs stay as they were, and there is nothing to note.
    if (std::min(turn * direction, offset * side) <= 0) [[unlikely]] {
      if (turn * direction < 0) return {.is_mixed = true};
      if (turn != 0) direction = sign_of(turn);
      jumps |= turn == 0 && dot(previous, spoke) < 0;
      if (offset != 0 && offset * side <= 0) ++(offset > 0 ? left_entries : right_entries);
      side = sign_of(offset);
    }
    total += turn;
    previous = spoke;
  }
  return {.total = total, .may_overlap = jumps || std::max(left_entries, right_entries) != 1};
}

GLU_NG_INLINE Turning measure_turning(Spokes spokes, const Vec3d& given_normal) {
  // Most polygons have one z, and then two products give a turn the sign that Mesa gets from nine.
  const auto points = spokes.points;
  std::size_t level = 1;
  while (level < points.size() && points[level].z == points[0].z) ++level;
  const bool has_normal = is_given(given_normal);
  if (level == points.size() && (given_normal.z != 0 || !has_normal)) {
    const auto flat_spoke = [&](std::size_t k) {
      return (Point{points[k].x, points[k].y} - Point{points[0].x, points[0].y}) * spokes.scale;
    };
    const auto turn = [](Point a, Point b) { return cross(a, b); };
    const auto left_of = [](Point a) { return Point(-a.y(), a.x()); };
    Turning turning = follow_rim(points.size(), flat_spoke, turn, left_of);
    if (has_normal ? given_normal.z < 0 : turning.total < 0) turning.total = -turning.total;
    return turning;
  }
  const Vec3d normal = fan_normal(spokes, given_normal);
  const auto turn = [&](Vec3d a, Vec3d b) { return dot(cross(a, b), normal); };
  return follow_rim(points.size(), spokes, turn, [&](Vec3d a) { return cross(normal, a); });
}

// Measures the angles that each triangle spans about the centre, and looks for two triangles that
// overlap by more than rounding. The spokes are scaled to a length of about 1.
bool sectors_overlap(Spokes spokes, Vec3d normal) {
  constexpr double full_turn = 2 * std::numbers::pi;
  // Far from the origin, coordinates are coarse beside the polygon's size.
  const double rounding = 1e-11 + 0x1p-48 * magnitude(spokes.points[0]) * spokes.scale;
  Vec3d longest{};
  for (std::size_t k = 1; k < spokes.points.size(); ++k) {
    if (magnitude(spokes(k)) > magnitude(longest)) longest = spokes(k);
  }
  normal = unit(normal * scale_to_unit(magnitude(normal)));
  const Vec3d up = cross(normal, unit(longest));
  const Vec3d across = cross(up, normal);

  std::array<std::pair<double, double>, max_fan_points> sectors;
  std::size_t count = 0;
  for (std::size_t k = 2; k < spokes.points.size(); ++k) {
    const Point from{dot(spokes(k - 1), across), dot(spokes(k - 1), up)};
    const Point to{dot(spokes(k), across), dot(spokes(k), up)};
    if (cross(from, to) <= rounding) continue;
    const double start = std::atan2(from.y(), from.x());
    const double end = std::atan2(to.y(), to.x());
    sectors[count++] = {start, end < start ? end + full_turn : end};
  }
  std::sort(sectors.begin(), sectors.begin() + count);
  for (std::size_t k = 0; k < count; ++k) {
    const double next_start = k + 1 < count ? sectors[k + 1].first : sectors[0].first + full_turn;
    if (sectors[k].second > next_start + rounding) return true;
  }
  return false;
}

// Mesa takes the winding number inside a fan for 1 or -1.
Fan as_mesa(WindingRule rule, double total) {
  if (total == 0 || !is_inside(rule, total > 0 ? 1 : -1)) return Fan::empty;
  return total > 0 ? Fan::forward : Fan::backward;
}

// For a fan that may overlap itself, or whose arithmetic may have left the range of doubles.
// Scaling by a power of two brings that back, and changes no sign that was right.
[[gnu::noinline]] Fan fit_with_care(const Polygon& polygon) {
  const Bounds bounds(polygon.points);
  if (!bounds.is_valid) return Fan::unfit;
  const double size = magnitude(bounds.extent());
  const Spokes scaled{polygon.points, scale_to_unit(size)};
  const Turning turning = measure_turning(scaled, polygon.normal);
  if (turning.is_mixed || std::isnan(turning.total)) return Fan::unfit;

  // Where triangles overlap, the winding number is 2 or more, with the sign of their turns.
  const Fan fan = as_mesa(polygon.rule, turning.total);
  const bool overlap_matters =
      fan != Fan::empty || (polygon.rule == WindingRule::abs_geq_two && turning.total != 0);
  if (!overlap_matters || !turning.may_overlap || !polygon.can_combine) return fan;
  const Vec3d normal = fan_normal(scaled, polygon.normal);
  return sectors_overlap(scaled, turning.total > 0 ? normal : -normal) ? Fan::overlapping : fan;
}

}  // namespace

Fan fit_fan(const Polygon& polygon) {
  const auto points = polygon.points;
  if (points.size() > max_fan_points || polygon.contour_ends.size() != 1) return Fan::unfit;
  if (points.size() < 3) return Bounds(points).is_valid ? Fan::empty : Fan::unfit;
  const Turning turning = measure_turning({points}, polygon.normal);
  if (turning.is_mixed) return Fan::unfit;
  const double area = std::abs(turning.total);
  const bool is_moderate = area > 1e-140 && area < 1e140 && is_in_range(points[0]);
  if (turning.may_overlap || !is_moderate) return fit_with_care(polygon);
  return as_mesa(polygon.rule, turning.total);
}

bool cancels_itself(const Polygon& polygon, const Tessellation& outline) {
  const auto points = polygon.points;
  const Spokes spokes{points, scale_to_unit(magnitude(Bounds(points).extent()))};
  const auto spoke_at = [&](Index place) {
    const Index index = outline.indices[place];
    if (index < points.size()) return spokes(index);
    return (outline.crossings[index - points.size()].position - points[0]) * spokes.scale;
  };
  // The length of this vector, like that of the fan's computed normal, is twice the area.
  Vec3d area{};
  Index start = 0;
  for (const Run& loop : outline.runs) {
    for (Index place = start; place < loop.end; ++place) {
      area = area + cross(spoke_at(place), spoke_at(place + 1 < loop.end ? place + 1 : start));
    }
    start = loop.end;
  }
  return magnitude(area) < 1e-3 * magnitude(fan_normal(spokes, {}));
}

}  // namespace glung::tess
