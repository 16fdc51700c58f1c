#include "tess/plane.hpp"

#include <array>

#include "base/buffer.hpp"

namespace glung::tess {
namespace {

// A crossing's position may be off by this share of the polygon's diagonal before we correct it.
constexpr double crossing_tolerance = 1e-4;

}  // namespace

// The normal of the largest triangle on the two points that are furthest apart along an axis. Ties
// go to the point that Mesa meets first.
Vec3d Plane::estimate_normal() const {
  const Vec3d extent = bounds_.extent();
  const auto axis = axes[major_axis(extent)];
  if (extent.*axis == 0) return {0, 0, 1};
  Vec3d lowest = bounds_.high;
  Vec3d highest = bounds_.low;
  for_each_as_mesa(polygon_.contour_ends, [&](Index index) {
    const Vec3d& point = polygon_.points[index];
    if (point.*axis < lowest.*axis) lowest = point;
    if (point.*axis > highest.*axis) highest = point;
  });

  const double scale = extent.*axis < tiny_size ? scale_to_unit(extent.*axis) : 1;
  const Vec3d base = (lowest - highest) * scale;
  Vec3d normal{};
  normal.*axes[major_axis(base)] = 1;
  double longest = 0;
  for_each_as_mesa(polygon_.contour_ends, [&](Index index) {
    const Vec3d& point = polygon_.points[index];
    const Vec3d candidate = cross(base, (point - highest) * scale);
    if (dot(candidate, candidate) > longest) {
      longest = dot(candidate, candidate);
      normal = candidate;
    }
  });
  return normal;
}

// Twice the area, summed in Mesa's order, since its sign decides which way the polygon faces.
double Plane::signed_area(std::span<const Point> points) const {
  double area = 0;
  const auto add = [&](Point from, Point to) { area += (from - to).x() * (from + to).y(); };
  Index start = 0;
  for (const Index end : polygon_.contour_ends) {
    for (Index index = start + 1; index < end; ++index) add(points[index - 1], points[index]);
    if (end > start) add(points[end - 1], points[start]);
    start = end;
  }
  return area;
}

// Drops the coordinate in which the normal is largest, and looks from the side to which it points.
Box Plane::project_along(Vec3d normal, std::span<Point> points) const {
  const std::size_t axis = major_axis(normal);
  const auto x = axes[(axis + 1) % 3];
  const auto y = axes[(axis + 2) % 3];
  const double size =
      std::max({-(bounds_.low.*x), bounds_.high.*x, -(bounds_.low.*y), bounds_.high.*y});
  const double scale = size < tiny_size ? scale_to_unit(size) : 1;
  const Point scales{scale, normal.*axes[axis] > 0 ? scale : -scale};
  const auto flatten = [&](const Vec3d& point) { return Point{point.*x, point.*y} * scales; };
  std::transform(polygon_.points.begin(), polygon_.points.end(), points.begin(), flatten);
  Box box = Box::at(flatten(bounds_.low));
  box.include(flatten(bounds_.high));
  return box;
}

Box Plane::project(std::span<Point> points) const {
  if (is_given(polygon_.normal)) return project_along(polygon_.normal, points);

  // A polygon that lies in a coordinate plane, and has some area, needs no search for its normal.
  const auto is_level = [&](auto axis) {
    return bounds_.low.*axis == bounds_.high.*axis ? 1.0 : 0.0;
  };
  const Vec3d level{is_level(&Vec3d::x), is_level(&Vec3d::y), is_level(&Vec3d::z)};
  Box box{};
  double area = 0;
  if (level != Vec3d{}) {
    box = project_along(level, points);
    area = signed_area(points);
  }
  if (std::abs(area) <= 1e-8 * box.extent().x() * box.reach().y()) {
    box = project_along(estimate_normal(), points);
    area = signed_area(points);
  }
  // With a computed normal, the polygon is seen from the side on which its area is positive.
  if (area >= 0) return box;
  for (Point& point : points) point = point * Point{1, -1};
  return {{box.low.x(), -box.high.y()}, {box.high.x(), -box.low.y()}};
}

void Plane::locate(std::span<Crossing> crossings, std::span<const Point> points) const {
  // Mesa builds a position from the weights rounded to float. They need not add up to 1, so the
  // error grows with the distance from the origin. We work out a precise position beside it, and
  // use that where Mesa's is visibly off. Later crossings build on earlier ones, each kind on its
  // own, so the choice is made at the end.
  const std::size_t count = polygon_.points.size();
  Buffer<Vec3d, 16> precise;
  precise.resize(crossings.size());
  for (std::size_t k = 0; k < crossings.size(); ++k) {
    Crossing& crossing = crossings[k];
    Vec3d rounded{};
    Vec3d offset{};
    const auto precise_position = [&](Index index) {
      return index < count ? polygon_.points[index] : precise[index - count];
    };
    const Vec3d base = precise_position(crossing.sources[0]);
    for (const std::size_t edge : {0, 2}) {
      const auto weights = shares(points[count + k], points[crossing.sources[edge]],
                                  points[crossing.sources[edge + 1]]);
      std::array<Vec3d, 2> parts;
      for (const std::size_t end : {0, 1}) {
        const Index index = crossing.sources[edge + end];
        const float weight = crossing.weights[edge + end] = static_cast<float>(weights[end]);
        parts[end] =
            (index < count ? polygon_.points[index] : crossings[index - count].position) * weight;
        offset = offset + (precise_position(index) - base) * weights[end];
      }
      rounded = rounded + (parts[0] + parts[1]);
    }
    crossing.position = rounded;
    precise[k] = base + offset;
  }

  const double scale = scale_to_unit(magnitude(bounds_.extent()));
  const Vec3d tolerance = bounds_.extent() * scale * crossing_tolerance;
  for (std::size_t k = 0; k < crossings.size(); ++k) {
    const Vec3d error = (crossings[k].position - precise[k]) * scale;
    if (!polygon_.rounds_crossings || dot(error, error) > dot(tolerance, tolerance))
      crossings[k].position = precise[k];
  }
}

}  // namespace glung::tess
