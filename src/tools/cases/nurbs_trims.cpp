#include "tools/cases/nurbs_trims.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace glung::cases::nurbs {
namespace {

constexpr int highest_order_in_mesa = 8;
constexpr int most_parts_of_span = 512;
// As shares of the domain.
constexpr double reach = 2e-5;
constexpr double margin = 1e-4;
// For the widest triangle, in tolerances. Next to a trim it may span up to two cells.
constexpr double coarsest_allowed = 2;

using Polygon = std::vector<Vec2d>;
using Loop = std::span<const Step>;

std::vector<Loop> loops_of(const Shape& shape) {
  std::vector<Loop> loops;
  std::size_t first = 0;
  for (std::size_t i = 0; i < shape.steps.size(); ++i) {
    if (shape.steps[i].entry == Entry::begin_trim) first = i + 1;
    if (shape.steps[i].entry != Entry::end_trim) continue;
    loops.push_back(shape.steps.subspan(first, i - first));
    first = i;
  }
  return loops;
}

double distance(Vec2d a, Vec2d b) {
  return std::hypot(b.x - a.x, b.y - a.y);
}

bool is_in_square(Vec2d point) {
  return std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) <= 1;
}

// None for an edge that runs along a side of the unit square.
double inner_length(Vec2d a, Vec2d b) {
  const auto along_side = [](double p, double q) {
    return std::max(p, q) < reach || std::min(p, q) > 1 - reach;
  };
  return along_side(a.x, b.x) || along_side(a.y, b.y) ? 0 : distance(a, b);
}

// To the unit square, by Sutherland and Hodgman's method.
Polygon clipped(Polygon polygon) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&](Vec2d p) { return std::array{p.x, 1 - p.x, p.y, 1 - p.y}[side]; };
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2d a = polygon[i];
      const Vec2d b = polygon[(i + 1) % polygon.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if (depth(a) * depth(b) < 0) kept.push_back(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

// Scales a surface's domain to the unit square.
class Frame {
 public:
  explicit Frame(const Shape& shape)
      : u_(domain(shape.maps[position]->u)), v_(domain(shape.maps[position]->v)) {}

  [[nodiscard]] double area() const { return (u_[1] - u_[0]) * (v_[1] - v_[0]); }
  Vec2d operator()(Vec2d at) const {
    return {(at.x - u_[0]) / (u_[1] - u_[0]), (at.y - v_[0]) / (v_[1] - v_[0])};
  }
  Vec2d operator()(const Sample& sample) const { return (*this)(sample.at.value_or(Vec2d{})); }

 private:
  std::array<double, 2> u_, v_;
};

// A set of points, searched with a margin for rounding.
class Places {
 public:
  void add(Vec2d point) {
    if (std::isfinite(point.x + point.y)) cells_.insert(cell_of(point));
  }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] bool has(Vec2d point) const {
    const auto [u, v] = cell_of(point);
    return std::ranges::any_of(std::array{u - 1, u, u + 1}, [&, row = v](double column) {
      const auto next = cells_.lower_bound({column, row - 1});
      return next != cells_.end() && *next <= std::pair{column, row + 1};
    });
  }

 private:
  static std::pair<double, double> cell_of(Vec2d point) {
    return {std::floor(point.x / reach), std::floor(point.y / reach)};
  }

  std::set<std::pair<double, double>> cells_;
};

// A shape's trims as polygons beside a drawing's border, in the unit square.
// A GLU is free to choose into how many even parts it divides a span, so the drawing tells that.
class Outline {
 public:
  Outline(const Shape& shape, const Drawing& drawing)
      : scaled_(shape), drawn_area_(drawing.area() / scaled_.area()) {
    for (const auto& [from, to] : drawing.border()) {
      drawn_length_ += inner_length(scaled_(drawing.samples[from]), scaled_(drawing.samples[to]));
      drawn_corners_.add(scaled_(drawing.samples[from]));
    }
    for (const Loop loop : loops_of(shape)) {
      Polygon& polygon = polygons_.emplace_back();
      for (const Step& step : loop) trace(step, polygon);
      has_open_polyline_ |= !polygon.empty() && loop.front().entry == Entry::polyline &&
                            loop.back().entry == Entry::polyline &&
                            distance(polygon.front(), polygon.back()) > reach;
    }
  }

  [[nodiscard]] bool has_drawn_area() const {
    double area = 0;
    for_each_edge([&](Vec2d a, Vec2d b) { area += (a.x + b.x) * (b.y - a.y) / 2; });
    return std::abs(drawn_area_ - area) <= margin * area;
  }

  [[nodiscard]] bool has_drawn_corners() const {
    bool all = true;
    for_each_edge([&](Vec2d a, Vec2d b) {
      all &= inner_length(a, b) == 0 || (drawn_corners_.has(a) && drawn_corners_.has(b));
    });
    return all;
  }

  // A crack or a T-junction adds to the drawing's.
  [[nodiscard]] bool has_drawn_length() const {
    double length = 0;
    for_each_edge([&](Vec2d a, Vec2d b) { length += inner_length(a, b); });
    return std::abs(drawn_length_ - length) <= margin;
  }

  [[nodiscard]] bool is_drawn() const { return has_drawn_area() && has_drawn_corners(); }
  [[nodiscard]] bool has_open_polyline() const { return has_open_polyline_; }

  [[nodiscard]] bool has_slanting_edge() const {
    bool slants = false;
    for_each_edge([&](Vec2d a, Vec2d b) {
      slants |= std::min(std::abs(b.x - a.x), std::abs(b.y - a.y)) > reach;
    });
    return slants;
  }

 private:
  [[nodiscard]] Vec2d place(const Step& trim, const Coordinates& point) const {
    return scaled_(Vec2d{point[0], point[1]} * (trim.name == GLU_MAP1_TRIM_3 ? 1 / point[2] : 1));
  }

  void trace(const Step& step, Polygon& polygon) const {
    if (step.name != GLU_MAP1_TRIM_2 && step.name != GLU_MAP1_TRIM_3) return;
    if (step.entry == Entry::polyline && step.u.stride > 0 &&
        step.points.size() >= floats_read(step)) {
      for (std::size_t i = 0; std::cmp_less(i, step.count); ++i) {
        Coordinates point{};
        std::copy_n(&step.points[i * step.u.stride], size_of(step.name), point.begin());
        polygon.push_back(place(step, point));
      }
    } else if (step.entry == Entry::curve && is_spline(step)) {
      const std::vector<float>& knots = step.u.knots;
      for (std::size_t i = step.u.order; i + step.u.order <= knots.size(); ++i) {
        if (knots[i - 1] < knots[i]) trace_span(step, knots[i - 1], knots[i], polygon);
      }
    }
  }

  // In the most parts for which the drawing has all the points.
  void trace_span(const Step& spline, double low, double high, Polygon& polygon) const {
    int parts =
        static_cast<int>(std::clamp<std::size_t>(drawn_corners_.size(), 1, most_parts_of_span));
    const auto point = [&](int i) {
      return place(spline, value_at(spline, {low + (high - low) * i / parts, 0}));
    };
    for (int i = 1; i < parts; ++i) {
      const Vec2d sample = point(i);
      if (!is_in_square(sample) || drawn_corners_.has(sample)) continue;
      --parts;
      i = 0;
    }
    for (int i = 0; i <= parts; ++i) polygon.push_back(point(i));
  }

  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (const Polygon& whole : polygons_) {
      const Polygon polygon = clipped(whole);
      for (std::size_t i = 0; i < polygon.size(); ++i)
        visit(polygon[i], polygon[(i + 1) % polygon.size()]);
    }
  }

  Frame scaled_;
  double drawn_area_;
  double drawn_length_ = 0;
  Places drawn_corners_;
  std::vector<Polygon> polygons_;
  bool has_open_polyline_ = false;
};

// The width of the widest triangle, in tolerances. Trims are not refined, so triangles may be long.
double coarseness(const Shape& shape, const Drawing& drawing) {
  double widest = 0;
  for (const auto& triangle : drawing.triangles) {
    const double area = drawing.area(triangle);
    if (!(area > 0)) continue;
    const auto extent = [&](double Vec2d::*axis) {
      const auto at = [&](int i) {
        return drawing.samples[triangle[i]].at.value_or(Vec2d{}).*axis;
      };
      return std::max({at(0), at(1), at(2)}) - std::min({at(0), at(1), at(2)});
    };
    // Its longest chords along u and along v, moved to its middle.
    const Vec2d middle = drawing.point_within(triangle);
    const auto size = [&](Vec2d half) {
      return step_in_tolerances(shape, middle - half, middle + half);
    };
    widest = std::max(
        widest, std::min(size({area / extent(&Vec2d::y), 0}), size({0, area / extent(&Vec2d::x)})));
  }
  return widest;
}

// The least coarseness that a lattice can have. Steps are counted; but lengths and errors are
// known only by bounds on the derivatives, which make cells smaller than they need be.
double finest_allowed(const Sampling& sampling) {
  if (sampling.method == GLU_DOMAIN_DISTANCE) return 0.4;
  return sampling.limits_length() ? 0.15 : 0.05;
}

// Whether `full` has nearly all inner points of `drawing`, so that the two are of one lattice.
bool has_inner_points_of(const Shape& shape, const Drawing& full, const Drawing& drawing) {
  const Frame scaled(shape);
  Places border;
  for (const auto& edge : full.border()) border.add(scaled(full.samples[edge[0]]));
  // Mesa may take a point of its lattice that is all but on a trim, with a flat triangle.
  const double flat = drawing.area_of_flat();
  for (const auto& triangle : drawing.triangles) {
    if (drawing.area(triangle) > flat) continue;
    for (const std::size_t i : triangle) border.add(scaled(drawing.samples[i]));
  }
  Places all;
  for (const Sample& sample : full.samples) all.add(scaled(sample));
  Places inner;
  Places shared;
  for (const Sample& sample : drawing.samples) {
    if (border.has(scaled(sample))) continue;
    inner.add(scaled(sample));
    if (all.has(scaled(sample))) shared.add(scaled(sample));
  }
  return 10 * shared.size() >= 9 * inner.size();
}

// In renderer mode positions are up to the driver.
bool has_one_position_per_place(const Drawing& drawing) {
  std::map<std::pair<double, double>, const Coordinates*> places;
  return drawing.callbacks.empty() ||
         std::ranges::all_of(drawing.samples, [&](const Sample& sample) {
           const Vec2d at = sample.at.value_or(Vec2d{});
           return *places.try_emplace({at.x, at.y}, &sample.values[position]).first->second ==
                  sample.values[position];
         });
}

// Those that GLU works out. Each is compared just inside its triangle, which settles the patch.
bool has_normals_of_surface(const Shape& shape, const Drawing& drawing) {
  if (shape.maps[normal] != nullptr) return true;
  const double flat = drawing.area_of_flat();
  return std::ranges::all_of(drawing.triangles, [&](const auto& triangle) {
    return drawing.area(triangle) <= flat || std::ranges::all_of(triangle, [&](std::size_t i) {
             const Sample& sample = drawing.samples[i];
             if (sample.values[normal] == Coordinates{}) return true;
             const Vec2d at = sample.at.value_or(Vec2d{});
             return is_normal_at(*shape.maps[position],
                                 at + (drawing.point_within(triangle) - at) * 1e-4,
                                 sample.values[normal]);
           });
  });
}

}  // namespace

bool fills_trims(const Shape& shape, const Drawing& drawing) {
  const Outline outline(shape, drawing);
  return outline.is_drawn() && outline.has_drawn_length() && has_one_position_per_place(drawing) &&
         coarseness(shape, drawing) <= coarsest_allowed && has_normals_of_surface(shape, drawing);
}

bool misreads_open_loop(const Shape& shape, const Drawing& drawing) {
  const Outline outline(shape, drawing);
  return outline.has_open_polyline() && !outline.is_drawn();
}

bool misreads_high_order(const Shape& shape, const Drawing& drawing) {
  const auto is_high = [](const Step& step) {
    return step.entry == Entry::curve && step.u.order > highest_order_in_mesa;
  };
  const auto has_high = [&](Loop loop) { return std::ranges::any_of(loop, is_high); };
  return std::ranges::any_of(loops_of(shape), has_high) && !Outline(shape, drawing).is_drawn();
}

bool drops_lattice(const Shape& shape, const Drawing& drawing, const Drawing& full) {
  const Outline outline(shape, drawing);
  // A sliver that holds no whole cell has few triangles, and all are narrow.
  const bool is_needlessly_fine =
      full.triangles.size() > 16 && coarseness(shape, full) < finest_allowed(shape.sampling);
  return outline.has_slanting_edge() && outline.is_drawn() &&
         drawing.triangles.size() < full.triangles.size() && !is_needlessly_fine &&
         has_inner_points_of(shape, full, drawing);
}

}  // namespace glung::cases::nurbs
