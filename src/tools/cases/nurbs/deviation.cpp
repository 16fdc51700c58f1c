#include "tools/cases/nurbs/deviation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "tools/cases/nurbs/loops.hpp"
#include "tools/cases/nurbs/nearest.hpp"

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

// The greatest distance so far. A search may stop as soon as it cannot be the worst.
class Worst {
 public:
  explicit Worst(double precision) : precision_(precision) {}

  [[nodiscard]] double harmless() const { return std::max(found.distance, precision_); }
  void note(double distance, Vec2d at) {
    if (std::isnan(distance)) distance = HUGE_VAL;
    if (distance > found.distance) found = {distance, at};
  }

  Deviation found;

 private:
  double precision_;
};

Vec3d measured(const Shape& shape, const Sample& sample) {
  return shape.sampling.measured(sample.values[position]);
}

// Descends from `at` by Gauss and Newton's method. Where that fails, as it does at a pole or on a
// side of the domain, it tries each parameter alone.
double distance_to_surface(const Shape& shape, Vec3d point, Vec2d at, double enough) {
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
  for (int round = 0; round < 30 && length(gap) > enough; ++round) {
    const Vec3d du = (shape.point_at(at + Vec2d{nudge.x, 0}) - (point - gap)) / nudge.x;
    const Vec3d dv = (shape.point_at(at + Vec2d{0, nudge.y}) - (point - gap)) / nudge.y;
    const Vec3d up = cross(du, dv);
    if (!improves(Vec2d{dot(cross(gap, dv), up), dot(cross(du, gap), up)} * (1 / dot(up, up))) &&
        !improves({dot(gap, du) / dot(du, du), 0}) && !improves({0, dot(gap, dv) / dot(dv, dv)}))
      break;
  }
  return length(gap);
}

// The true lines of a shape, as short chords.
class TrueLines {
 public:
  TrueLines(const Shape& shape, double precision) : shape_(shape), precision_(precision) {}

  // What leaves the domain is laid on its sides, where the drawing's border then runs.
  void add(const Path& path) {
    constexpr int first_parts = 8;
    for (int i = 0; i < first_parts; ++i)
      divide(path, point_on(path, 1.0 * i / first_parts), point_on(path, (i + 1.0) / first_parts));
  }

  // To and from the given edges of the drawing.
  [[nodiscard]] Deviation deviation(const Drawing& drawing,
                                    std::span<const Drawing::Edge> edges) const {
    Worst worst(precision_);
    const FacetTree lines(chords_);
    std::vector<Facet> drawn;
    for (const auto& [from, to] : edges) {
      const Vec3d a = measured(shape_, drawing.samples[from]);
      const Vec3d b = measured(shape_, drawing.samples[to]);
      const Vec2d start = drawing.samples[from].place();
      drawn.push_back({a, b, b});
      for (const double share : {0.5, 0.25, 0.75, 0.0}) {
        worst.note(lines.distance_from(a + (b - a) * share, worst.harmless()),
                   start + (drawing.samples[to].place() - start) * share);
      }
    }
    const FacetTree border(std::move(drawn));
    for (const Point& point : points_in_domain_)
      worst.note(border.distance_from(point.in_space, worst.harmless()), point.at);
    return worst.found;
  }

 private:
  struct Point {
    double share;
    Vec2d at;
    Vec3d in_space;
  };

  [[nodiscard]] Point point_on(const Path& path, double share) const {
    const Vec2d at = path(share);
    return {share, at, shape_.point_at(shape_.domain().clamp(at))};
  }

  void divide(const Path& path, const Point& from, const Point& to) {
    const Point middle = point_on(path, (from.share + to.share) / 2);
    const Facet chord{from.in_space, to.in_space, to.in_space};
    if (distance(middle.in_space, chord) > precision_ && to.share - from.share > 1e-4) {
      divide(path, from, middle);
      return divide(path, middle, to);
    }
    chords_.push_back(chord);
    for (const Point& point : {from, middle, to}) {
      if (shape_.domain().grown(1e-4).holds(point.at)) points_in_domain_.push_back(point);
    }
  }

  const Shape& shape_;
  double precision_;
  std::vector<Facet> chords_;
  std::vector<Point> points_in_domain_;
};

}  // namespace

Deviation deviation_from_surface(const Shape& shape, const Drawing& drawing, double precision) {
  std::vector<Facet> facets;
  facets.reserve(drawing.triangles.size());
  for (const auto& [a, b, c] : drawing.triangles) {
    facets.push_back({measured(shape, drawing.samples[a]), measured(shape, drawing.samples[b]),
                      measured(shape, drawing.samples[c])});
  }
  std::optional<FacetTree> mesh;
  Worst worst(precision);
  for (std::size_t i = 0; i < facets.size(); ++i) {
    const Facet& facet = facets[i];
    const auto [a, b, c] = drawing.corners(drawing.triangles[i]);
    for (const auto [wa, wb, wc] : probe_weights) {
      const Vec2d at = a * wa + b * wb + c * wc;
      const Vec3d drawn = facet[0] * wa + facet[1] * wb + facet[2] * wc;
      const Vec3d exact = shape.point_at(at);
      if (length(drawn - exact) <= worst.harmless()) continue;
      // Uneven parameters slide the two points apart along the surface, which does no harm.
      worst.note(distance_to_surface(shape, drawn, at, worst.harmless()), at);
      if (distance(exact, facet) <= worst.harmless()) continue;
      // In the model, what slides within the triangle's plane is over one of its neighbours.
      const Vec3d up = cross(facet[1] - facet[0], facet[2] - facet[0]);
      if (shape.sampling.view == nullptr &&
          std::abs(dot(exact - drawn, up)) < worst.harmless() * length(up))
        continue;
      if (!mesh) mesh.emplace(facets);
      worst.note(mesh->distance_from(exact, worst.harmless()), at);
    }
  }
  return worst.found;
}

Deviation deviation_from_trims(const Shape& shape, const Drawing& drawing, double precision) {
  TrueLines trims(shape, precision);
  for (const Loop& loop : loops_of(shape)) {
    for (const Piece& piece : loop) trims.add(piece.path);
  }
  return trims.deviation(drawing, drawing.border());
}

Deviation deviation_from_curve(const Shape& shape, const Drawing& drawing, double precision) {
  TrueLines curve(shape, precision);
  for (const auto [low, high] : spans_of(shape.maps[position]->u))
    curve.add(straight_path({low, 0}, {high, 0}));
  return curve.deviation(drawing, drawing.segments);
}

double longest_edge(const Shape& shape, const Drawing& drawing) {
  Worst longest(0);
  drawing.for_each_edge([&](std::size_t from, std::size_t to) {
    longest.note(
        length(measured(shape, drawing.samples[to]) - measured(shape, drawing.samples[from])), {});
  });
  return longest.found.distance;
}

double area_in_space(const Drawing& drawing) {
  const auto point = [&](std::size_t i) {
    return Sampling{}.measured(drawing.samples[i].values[position]);
  };
  double area = 0;
  for (const auto& [a, b, c] : drawing.triangles)
    area += length(cross(point(b) - point(a), point(c) - point(a))) / 2;
  return area;
}

}  // namespace glung::cases::nurbs
