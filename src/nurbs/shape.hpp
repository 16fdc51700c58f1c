// A curve or surface as the caller describes it.
#pragma once

#include <array>
#include <cstddef>
#include <variant>
#include <vector>

#include "base/vec.hpp"

namespace glung::nurbs {

inline constexpr int max_order = 24;

// Knots, and points of trims, that are closer than this are one.
inline constexpr float coincident = 1e-5f;

// The values are GLU's error numbers.
enum class Error {
  none = 0,
  unsupported_order = 1,
  too_few_knots = 2,
  empty_knot_range = 3,
  decreasing_knots = 4,
  knot_multiplicity = 5,
  curve_in_curve = 6,
  no_open_curve = 7,
  curve_without_maps = 9,
  surface_ends_in_trim = 12,
  no_open_surface = 13,
  trim_outside_surface = 15,
  trim_in_trim = 16,
  no_open_trim = 17,
  trim_without_curves = 18,
  polyline_outside_trim = 19,
  polyline_after_spline = 21,
  not_a_trim_type = 22,
  spline_after_polyline = 24,
  surface_in_surface = 27,
  misoriented_trims = 28,
  crossing_trims = 29,
  unconnected_trims = 31,
  negative_count = 33,
  negative_stride = 34,
  unknown_type = 35,
  null_points = 36,
};

// The two parameters. A curve has order 1 along v, so that curves and surfaces share their code.
enum Axis { along_u, along_v };
inline constexpr std::array axes{along_u, along_v};

constexpr Axis other(Axis axis) {
  return axis == along_u ? along_v : along_u;
}

constexpr float coordinate(Vec2f point, Axis axis) {
  return axis == along_u ? point.x : point.y;
}

// The point at `position` on `axis` and at `across` on the other.
constexpr Vec2f point_on(Axis axis, float position, float across) {
  return axis == along_u ? Vec2f{position, across} : Vec2f{across, position};
}

// A control point, padded with zeros to fill a vector register.
using Point = std::array<float, 4>;

inline Point mix(const Point& a, const Point& b, float share_of_b) {
  const float share_of_a = 1 - share_of_b;
  return {a[0] * share_of_a + b[0] * share_of_b, a[1] * share_of_a + b[1] * share_of_b,
          a[2] * share_of_a + b[2] * share_of_b, a[3] * share_of_a + b[3] * share_of_b};
}

// In the order in which a vertex's values are delivered.
enum class Attribute { texcoord, color, normal, position, none };

struct MapType {
  unsigned target;  // GL's name for it, which only the renderer reads
  Attribute attribute;
  int size;  // coordinates in a point
};

struct KnotVector {
  int order = 1;
  std::vector<float> knots;  // empty along v for a curve

  [[nodiscard]] std::size_t point_count() const { return knots.empty() ? 1 : knots.size() - order; }
};

struct Spline {
  MapType type;
  std::array<KnotVector, 2> basis;
  std::vector<Point> points;  // v varies fastest
};

using Polyline = std::vector<Vec2f>;
using TrimLoop = std::vector<std::variant<Polyline, Spline>>;

struct Shape {
  std::vector<Spline> maps;
  std::vector<TrimLoop> trims;
};

}  // namespace glung::nurbs
