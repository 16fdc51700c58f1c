#include "tools/cases/nurbs/deviation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "tools/cases/nurbs/border.hpp"

namespace glung::cases::nurbs {
namespace {

// The weights of a triangle's corners at its probes. An S-shaped edge is right at its middle.
constexpr std::array<Vec3d, 10> probe_weights{{{0.5, 0.5, 0},
                                               {0, 0.5, 0.5},
                                               {0.5, 0, 0.5},
                                               {1.0 / 3, 1.0 / 3, 1.0 / 3},
                                               {0.25, 0.75, 0},
                                               {0.75, 0.25, 0},
                                               {0, 0.25, 0.75},
                                               {0, 0.75, 0.25},
                                               {0.25, 0, 0.75},
                                               {0.75, 0, 0.25}}};

// The nearest point of the surface, or the first that is near enough. It descends from `at` by
// Gauss and Newton's method. Where that fails, as at a pole or on a side, it tries each parameter
// alone.
template <class Test>
Vec3d foot_on_surface(const Shape& shape, Vec3d point, Vec2d at, Test is_near_enough) {
  const Box domain = shape.domain();
  const Vec2d nudge = domain.size() * 1e-7;
  Vec3d gap = point - shape.point_at(at);
  const auto improves = [&](Vec2d step) {
    for (int halvings = 0; halvings < 5; ++halvings, step = step * 0.5) {
      if (!std::isfinite(step.x + step.y)) return false;
      const Vec2d next = domain.clamp(at + step);
      const Vec3d next_gap = point - shape.point_at(next);
      if (!(length(next_gap) < 0.999 * length(gap))) continue;
      at = next;
      gap = next_gap;
      return true;
    }
    return false;
  };
  for (int round = 0; round < 30 && !is_near_enough(point - gap); ++round) {
    const Vec3d du = (shape.point_at(at + Vec2d{nudge.x, 0}) - (point - gap)) / nudge.x;
    const Vec3d dv = (shape.point_at(at + Vec2d{0, nudge.y}) - (point - gap)) / nudge.y;
    const Vec3d up = cross(du, dv);
    if (!improves(Vec2d{dot(cross(gap, dv), up), dot(cross(du, gap), up)} * (1 / dot(up, up))) &&
        !improves({dot(gap, du) / dot(du, du), 0}) && !improves({0, dot(gap, dv) / dot(dv, dv)}))
      break;
  }
  return point - gap;
}

// Between two points of the model, in the space of the tolerances.
double apart(const Shape& shape, Vec3d a, Vec3d b) {
  const auto measured = [&](Vec3d p) { return shape.sampling.measured({p.x, p.y, p.z, 1}, {}); };
  return length(shape.sampling.view == nullptr ? a - b : measured(a) - measured(b));
}

// From a point of the model that is drawn for `at`, to the surface. Uneven parameters slide the two
// apart along the surface, which does no harm.
double gap_to_surface(const Shape& shape, Vec3d drawn, Vec2d at, double harmless) {
  const Shape model = shape.in_model();
  const auto is_harmless = [&](Vec3d point) { return apart(shape, drawn, point) <= harmless; };
  return std::min(apart(shape, drawn, model.point_at(at)),
                  apart(shape, drawn, foot_on_surface(model, drawn, at, is_harmless)));
}

}  // namespace

Deviation deviation_from_surface(const Shape& shape, const Drawing& drawing, double precision) {
  return deviation_of_triangles(shape, drawing, drawing.triangles, precision);
}

Deviation deviation_of_triangles(const Shape& shape, const Drawing& drawing,
                                 std::span<const Drawing::Triangle> triangles, double precision) {
  const Shape model = shape.in_model();
  const auto facet_of = [&](const Drawing::Triangle& corners) {
    return Facet{drawing.point(model, corners[0]), drawing.point(model, corners[1]),
                 drawing.point(model, corners[2])};
  };
  std::optional<FacetTree> mesh;
  Worst worst(precision);
  for (const Drawing::Triangle& triangle : triangles) {
    const Facet facet = facet_of(triangle);
    const auto [a, b, c] = drawing.corners(triangle);
    for (const auto [wa, wb, wc] : probe_weights) {
      const Vec2d at = a * wa + b * wb + c * wc;
      const Vec3d drawn = facet[0] * wa + facet[1] * wb + facet[2] * wc;
      const Vec3d exact = model.point_at(at);
      if (apart(shape, drawn, exact) <= worst.harmless()) continue;
      worst.note(gap_to_surface(shape, drawn, at, worst.harmless()), at);

      // The other way round. What slides within the triangle's plane is over a neighbour.
      const Vec3d up = cross(facet[1] - facet[0], facet[2] - facet[0]);
      if (shape.sampling.view != nullptr ||
          std::abs(dot(exact - drawn, up)) < worst.harmless() * length(up) ||
          distance(exact, facet) <= worst.harmless())
        continue;
      if (!mesh) {
        std::vector<Facet> facets(drawing.triangles.size());
        std::ranges::transform(drawing.triangles, facets.begin(), facet_of);
        mesh.emplace(facets);
      }
      worst.note(mesh->nearest(exact, worst.harmless()).distance, at);
    }
  }
  return worst.found;
}

double deviation_of_chord(const Shape& shape, Vec2d from, Vec2d to, double precision) {
  const Shape model = shape.in_model();
  const Vec3d start = model.point_at(from), end = model.point_at(to);
  const auto gap = [&](double share) {
    return gap_to_surface(shape, start + (end - start) * share, from + (to - from) * share,
                          precision);
  };
  return std::max({gap(0.25), gap(0.5), gap(0.75)});
}

Deviation deviation_from_trims(const Shape& shape, const Drawing& drawing, double precision) {
  const Outline outline(shape, precision);
  const Border border(shape, outline, drawing);
  Worst worst(precision);
  worst.found = border.deviation(precision);
  for (const auto& [from, to] : border.cracks()) {
    const Vec2d at = (from + to) * 0.5;
    worst.note(outline.distance_in_space(shape.point_at(at), worst.harmless()), at);
  }
  return worst.found;
}

Deviation deviation_from_curve(const Shape& shape, const Drawing& drawing, double precision,
                               std::optional<Box> range) {
  std::vector<Facet> segments;
  for (const auto& [from, to] : drawing.segments)
    segments.push_back(segment(drawing.point(shape, from), drawing.point(shape, to)));
  const FacetTree drawn(segments);
  const Box part = range.value_or(shape.domain());
  Worst worst(precision);
  std::vector<Facet> chords;
  for (const auto [low, high] : spans_of(shape.maps[position]->u)) {
    if (high <= part.low.x || low >= part.high.x) continue;
    const Path span = straight_path(part.clamp({low, 0}), part.clamp({high, 0}));
    const std::vector<PathPoint> points = points_along(shape, span, precision);
    for (std::size_t i = 1; i < points.size(); ++i)
      chords.push_back(segment(points[i - 1].in_space, points[i].in_space));
    for (const PathPoint& point : points)
      worst.note(drawn.nearest(point.in_space, worst.harmless()).distance, point.at);
  }
  const FacetTree curve(chords);
  for (const Facet& line : segments)
    worst.note(curve.nearest((line[0] + line[1]) / 2.0, worst.harmless()).distance, part.low);
  return worst.found;
}

Deviation longest_edge(const Shape& shape, const Drawing& drawing) {
  Worst longest(0);
  drawing.for_each_edge([&](std::size_t from, std::size_t to) {
    longest.note(length(drawing.point(shape, to) - drawing.point(shape, from)),
                 drawing.samples[from].place());
  });
  return longest.found;
}

double area_in_space(const Drawing& drawing) {
  const Shape in_model;
  const auto point = [&](std::size_t i) { return drawing.point(in_model, i); };
  double area = 0;
  for (const auto& [a, b, c] : drawing.triangles)
    area += length(cross(point(b) - point(a), point(c) - point(a))) / 2;
  return area;
}

}  // namespace glung::cases::nurbs
