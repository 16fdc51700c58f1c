#include "tess/fan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "tess/space.hpp"

namespace glung::tess {
namespace {

// A spoke runs from the fan's centre, which is the first point, to another.
using Points = std::span<const Vec3d>;

enum class Fan { unfit, empty, forward, backward };

GLU_NG_INLINE Fan fit_fan(Points points, const Vec3d& normal, WindingRule rule);

Vec3d longest(std::span<const Vec3d> spokes) {
  return *std::max_element(spokes.begin(), spokes.end(),
                           [](Vec3d a, Vec3d b) { return magnitude(a) < magnitude(b); });
}

Vec3d direction(Vec3d vector) {
  return unit(vector * scale_to_unit(magnitude(vector)));
}

// Measures each triangle's angles about the centre, and looks for two that overlap by more than
// rounding. The longest spokes are about 1 long.
bool sectors_overlap(std::span<const Vec3d> spokes, Vec3d normal, double rounding) {
  constexpr double turn = 2 * std::numbers::pi;
  const Vec3d up = cross(direction(normal), direction(longest(spokes)));
  const Vec3d across = cross(up, direction(normal));
  const auto flatten = [&](Vec3d spoke) { return Point{dot(spoke, across), dot(spoke, up)}; };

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

// Without a given normal, adds up those of the triangles, each turned to agree with the sum so far.
inline Vec3d fan_normal(Points points, const Vec3d& given) {
  if (is_given(given)) return given;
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
[[gnu::noinline]] Fan fit_with_care(Points points, const Vec3d& normal, WindingRule rule,
                                    double total) {
  const Bounds bounds(points);
  if (!bounds.is_valid || std::isnan(total)) return Fan::unfit;
  const double size = magnitude(bounds.extent());
  const bool is_tiny = size > 0 && size < tiny_size;
  if (!is_tiny && (total == 0 || is_excluded(rule, total > 0))) return Fan::empty;

  const double scale = scale_to_unit(size);
  std::array<Vec3d, max_fan_points> storage;
  const std::span spokes(storage.data(), points.size());
  std::transform(points.begin(), points.end(), spokes.begin(),
                 [&](const Vec3d& point) { return (point - points[0]) * scale; });
  if (is_tiny) return fit_fan(spokes, normal, rule);
  const Vec3d facing = fan_normal(points, normal);
  // Far from the origin, coordinates are coarse beside the polygon's size.
  const double rounding = 1e-11 + 0x1p-48 * magnitude(points[0]) * scale;
  if (sectors_overlap(spokes, total > 0 ? facing : -facing, rounding)) return Fan::unfit;
  return sound_fan(rule, total > 0);
}

// Measures turns about a normal, as Mesa does.
struct InSpace {
  Vec3d normal;

  static Vec3d spoke(const Vec3d& centre, const Vec3d& point) { return point - centre; }
  [[nodiscard]] double turn(Vec3d from, Vec3d to) const { return dot(cross(from, to), normal); }
  // The direction a quarter turn on.
  [[nodiscard]] Vec3d sideways(Vec3d spoke) const { return cross(normal, spoke); }
  [[nodiscard]] static double about_normal(double turn) { return turn; }
};

// Where all points have one z, two products give a turn the same sign.
struct OnLevel {
  double normal_z;  // or 0 if the normal is to be computed

  static Point spoke(const Vec3d& centre, const Vec3d& point) {
    return Point{point.x, point.y} - Point{centre.x, centre.y};
  }
  static double turn(Point from, Point to) { return cross(from, to); }
  static Point sideways(Point spoke) { return {-spoke.y(), spoke.x()}; }
  [[nodiscard]] double about_normal(double turn) const {
    return normal_z == 0 ? std::abs(turn) : normal_z > 0 ? turn : -turn;
  }
};

// A fan that turns one way is sound if it visits each side of its first spoke at most once, and
// never jumps across the centre.
template <class Measure>
GLU_NG_INLINE Fan fit_by(const Measure& measure, Points points, const Vec3d& normal,
                         WindingRule rule) {
  const Vec3d& centre = points[0];
  Points rim = points.subspan(1);
  if (rim[0] == centre && rim.size() > 2) [[unlikely]] {
    rim = rim.subspan(1);
  }
  const auto first = measure.spoke(centre, rim[0]);
  const auto sideways = measure.sideways(first);
  auto previous = measure.spoke(centre, rim[1]);
  double total = measure.turn(first, previous);
  double previous_offset = total;  // to the side of the first spoke; only the sign counts
  int left_visits = total > 0 ? 1 : 0;
  int right_visits = total < 0 ? 1 : 0;
  bool jumps = total == 0 && dot(first, previous) < 0;
  for (const Vec3d& point : rim.subspan(2)) {
    const auto spoke = measure.spoke(centre, point);
    const double turn = measure.turn(previous, spoke);
    const double offset = dot(spoke, sideways);
    if (std::min(turn * total, offset * previous_offset) <= 0) [[unlikely]] {
      if (turn > 0 ? total < 0 : turn < 0 && total > 0) return Fan::unfit;
      jumps |= turn == 0 && dot(previous, spoke) < 0;
      left_visits += offset > 0 && previous_offset <= 0 ? 1 : 0;
      right_visits += offset < 0 && previous_offset >= 0 ? 1 : 0;
    }
    total += turn;
    previous = spoke;
    previous_offset = offset;
  }
  total = measure.about_normal(total);
  // Between these bounds, nothing has overflowed or underflowed.
  const bool is_moderate = std::abs(total) > 1e-140 && std::abs(total) + taxicab(centre) < 1e140;
  if (!jumps && (left_visits | right_visits) == 1 && is_moderate) [[likely]] {
    return sound_fan(rule, total > 0);
  }
  return fit_with_care(points, normal, rule, total);
}

GLU_NG_INLINE Fan fit_fan(Points points, const Vec3d& normal, WindingRule rule) {
  if (points.size() < 3) [[unlikely]] {
    return taxicab(points.front()) + taxicab(points.back()) < max_coordinate ? Fan::empty
                                                                             : Fan::unfit;
  }
  const auto height = [&](std::size_t k) { return std::abs(points[k].z - points[0].z); };
  double heights = height(1) + height(2);
  if (heights == 0) {
    for (std::size_t k = 3; k < points.size(); ++k) heights += height(k);
    if (heights == 0 && !is_given(normal)) return fit_by(OnLevel{0}, points, normal, rule);
    if (heights == 0 && normal.z != 0) return fit_by(OnLevel{normal.z}, points, normal, rule);
  }
  return fit_by(InSpace{fan_normal(points, normal)}, points, normal, rule);
}

// The indices of all fans, so that none have to be written.
class FanIndices {
 public:
  constexpr FanIndices() {
    for (Index k = 0; k < most; ++k) {
      forward_[k] = k;
      for (Index place = 1; place <= k; ++place) backward_[start_of(k + 1) + place] = k + 1 - place;
    }
    for (Index k = 1; k + 1 < most; ++k) {
      forward_triangles_[3 * k - 2] = k;
      forward_triangles_[3 * k - 1] = k + 1;
      backward_triangles_[3 * k - 2] = most - k;
      backward_triangles_[3 * k - 1] = most - k - 1;
    }
  }

  // The centre and then the rim.
  [[nodiscard]] std::span<const Index> whole(Fan fan, std::size_t count) const {
    return {fan == Fan::forward ? forward_.data() : &backward_[start_of(count)], count};
  }

  [[nodiscard]] std::span<const Index> triangles(Fan fan, std::size_t count) const {
    return fan == Fan::forward ? std::span(forward_triangles_).first(3 * (count - 2))
                               : std::span(backward_triangles_).last(3 * (count - 2));
  }

 private:
  static constexpr Index most = max_fan_points;

  static constexpr std::size_t start_of(std::size_t count) { return count * (count - 1) / 2; }

  std::array<Index, most> forward_{};
  std::array<Index, (most + 1) * most / 2> backward_{};  // one fan of each size
  std::array<Index, 3 * (most - 2)> forward_triangles_{};
  std::array<Index, 3 * (most - 2)> backward_triangles_{};
};

constexpr FanIndices fan_indices;

}  // namespace

bool try_fan(const Polygon& polygon, Output output, Tessellation& result, Run& run) {
  const std::size_t count = polygon.points.size();
  if (count > max_fan_points || polygon.contour_ends[0] != count) return false;
  const Fan fan = fit_fan(polygon.points, polygon.normal, polygon.rule);
  if (fan == Fan::unfit || fan == Fan::empty) return fan == Fan::empty;

  const auto indices = output == Output::triangles ? fan_indices.triangles(fan, count)
                                                   : fan_indices.whole(fan, count);
  const Primitive filled =
      output == Output::triangles || count == 3 ? Primitive::triangles : Primitive::triangle_fan;
  run = {output == Output::boundary ? Primitive::line_loop : filled,
         static_cast<Index>(indices.size())};
  result.indices = indices;
  result.runs = {&run, 1};
  return true;
}

}  // namespace glung::tess
