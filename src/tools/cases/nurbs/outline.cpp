#include "tools/cases/nurbs/outline.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

namespace glung::cases::nurbs {
namespace {

using Cell = Outline::Cell;
using Polygon = Outline::Polygon;

constexpr int most_parts_of_span = 512;
constexpr int most_halvings = 6;
constexpr std::size_t most_patches_searched = 10'000;
// As shares of the domain.
constexpr double rounding = 2e-5;
constexpr double margin = 1e-4;

constexpr Cell unit_square{{0, 0}, {1, 1}};

double distance(Vec2d a, Vec2d b) {
  return std::hypot(b.x - a.x, b.y - a.y);
}

// What an edge adds to the area of its loop.
double swept_area(Vec2d a, Vec2d b) {
  return (a.x + b.x) * (b.y - a.y) / 2;
}

Cell grown(const Cell& cell, double by) {
  return {cell.low - Vec2d{by, by}, cell.high + Vec2d{by, by}};
}

bool meet(const Cell& a, const Cell& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// A point just inside the loop that the edge is part of.
Vec2d left_of(Vec2d a, Vec2d b) {
  const double length = std::max(distance(a, b), rounding);
  return (a + b) * 0.5 + Vec2d{a.y - b.y, b.x - a.x} * (2 * rounding / length);
}

// By Sutherland and Hodgman's method.
Polygon clipped(Polygon polygon, const Cell& cell) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&](Vec2d p) {
      return std::array{p.x - cell.low.x, cell.high.x - p.x, p.y - cell.low.y,
                        cell.high.y - p.y}[side];
    };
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

// The sum of measure(from, to) over the edges.
template <class Measure>
double sum_over_edges(const Polygon& polygon, Measure measure) {
  double sum = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    sum += measure(polygon[i], polygon[(i + 1) % polygon.size()]);
  return sum;
}

// Where patches meet along one parameter, and the domain's ends, from 0 to 1.
std::vector<double> breaks_of(const Shape& shape, Nurbs::Direction Step::*along) {
  const auto [low, high] = domain(shape.maps[position]->*along);
  std::vector<double> breaks;
  for (const Step* map : shape.maps) {
    if (map == nullptr) continue;
    for (const double knot : (map->*along).knots)
      breaks.push_back(std::clamp((knot - low) / (high - low), 0.0, 1.0));
  }
  std::ranges::sort(breaks);
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
  return breaks;
}

Vec2d domain_end(const Shape& shape, int end) {
  return {domain(shape.maps[position]->u)[end], domain(shape.maps[position]->v)[end]};
}

Vec2d trim_point(const Step& trim, const Coordinates& point) {
  return Vec2d{point[0], point[1]} * (trim.name == GLU_MAP1_TRIM_3 ? 1 / point[2] : 1);
}

}  // namespace

std::vector<std::span<const Step>> steps_of_loops(const Shape& shape) {
  std::vector<std::span<const Step>> loops;
  std::size_t first = 0;
  for (std::size_t i = 0; i < shape.steps.size(); ++i) {
    if (shape.steps[i].entry == Entry::begin_trim) first = i + 1;
    if (shape.steps[i].entry != Entry::end_trim) continue;
    loops.push_back(shape.steps.subspan(first, i - first));
    first = i;
  }
  return loops;
}

bool is_same_area(double found, double expected) {
  return std::abs(found - expected) <= margin * std::abs(expected);
}

Outline::Outline(const Shape& shape, const Drawing& drawing)
    : shape_(shape),
      drawing_(drawing),
      origin_(domain_end(shape, 0)),
      size_(domain_end(shape, 1) - origin_),
      u_breaks_(breaks_of(shape, &Step::u)),
      v_breaks_(breaks_of(shape, &Step::v)),
      drawn_corners_(size_ * rounding) {
  if (shape.sampling.culls_by != nullptr) find_culled_cells();
  for (const auto& [from, to] : drawing.border()) {
    drawn_area_ += swept_area(place(from), place(to));
    drawn_length_ += length_that_counts(place(from), place(to));
    drawn_corners_.add(drawing.samples[from]);
  }
  for (const auto loop : steps_of_loops(shape)) {
    Polygon polygon;
    for (const Step& step : loop) trace(step, polygon);
    has_open_polyline_ |= !polygon.empty() && loop.front().entry == Entry::polyline &&
                          loop.back().entry == Entry::polyline &&
                          distance(polygon.front(), polygon.back()) > rounding;
    polygons_.push_back(clipped(std::move(polygon), unit_square));
  }
}

Vec2d Outline::scaled(Vec2d at) const {
  return {(at.x - origin_.x) / size_.x, (at.y - origin_.y) / size_.y};
}

Vec2d Outline::unscaled(Vec2d point) const {
  return origin_ + Vec2d{point.x * size_.x, point.y * size_.y};
}

Vec2d Outline::place(std::size_t sample) const {
  return scaled(drawing_.samples[sample].place());
}

void Outline::find_culled_cells() {
  if (u_breaks_.size() * v_breaks_.size() > most_patches_searched) return;
  std::vector<Cell> occupied;
  const double flat = drawing_.area_of_flat();
  for (const auto& triangle : drawing_.triangles) {
    if (drawing_.area(triangle) <= flat) continue;
    const auto [left, right] =
        std::minmax({place(triangle[0]).x, place(triangle[1]).x, place(triangle[2]).x});
    const auto [low, high] =
        std::minmax({place(triangle[0]).y, place(triangle[1]).y, place(triangle[2]).y});
    occupied.push_back({{left, low}, {right, high}});
  }
  for (const auto& [from, to] : drawing_.segments) {
    const Vec2d inside = left_of(place(from), place(to));
    occupied.push_back({inside, inside});
  }
  for (std::size_t i = 1; i < u_breaks_.size(); ++i) {
    for (std::size_t j = 1; j < v_breaks_.size(); ++j) {
      find_culled({{u_breaks_[i - 1], v_breaks_[j - 1]}, {u_breaks_[i], v_breaks_[j]}}, occupied,
                  shape_.sampling.outlines_patches ? 0 : most_halvings);
    }
  }
}

// A GLU may halve a patch, across v and u in turn, and cull the halves.
void Outline::find_culled(const Cell& cell, std::span<const Cell> occupied, int halvings_left) {
  std::vector<Cell> within;
  std::ranges::copy_if(occupied, std::back_inserter(within),
                       [&](const Cell& other) { return meet(grown(cell, -rounding), other); });
  if (within.empty() && may_be_culled(shape_, unscaled(cell.low), unscaled(cell.high)))
    return culled_.push_back(cell);
  if (halvings_left == 0) return;
  const auto axis = halvings_left % 2 == 0 ? &Vec2d::y : &Vec2d::x;
  for (const auto end : {&Cell::low, &Cell::high}) {
    Cell half = cell;
    half.*end.*axis = (cell.low.*axis + cell.high.*axis) / 2;
    find_culled(half, within, halvings_left - 1);
  }
}

bool Outline::is_missing(Vec2d corner) const {
  const auto holds_corner = [&](const Cell& cell) {
    return meet(grown(cell, rounding), {corner, corner});
  };
  return !drawn_corners_.has_near(unscaled(corner)) && std::ranges::none_of(culled_, holds_corner);
}

// Without what runs along a side of the domain, and what is in or beside a culled cell.
double Outline::length_that_counts(Vec2d a, Vec2d b) const {
  const auto along_side = [](double p, double q) {
    return std::max(p, q) < rounding || std::min(p, q) > 1 - rounding;
  };
  if (along_side(a.x, b.x) || along_side(a.y, b.y)) return 0;
  double length = distance(a, b);
  for (const Cell& cell : culled_)
    length -= sum_over_edges(clipped({a, b}, grown(cell, rounding / 32)), distance) / 2;
  return std::max(length, 0.0);
}

void Outline::trace(const Step& step, Polygon& polygon) const {
  if (step.name != GLU_MAP1_TRIM_2 && step.name != GLU_MAP1_TRIM_3) return;
  if (step.entry == Entry::polyline && step.u.stride > 0 &&
      step.points.size() >= floats_read(step)) {
    for (std::size_t i = 0; std::cmp_less(i, step.count); ++i) {
      Coordinates point{};
      std::copy_n(&step.points[i * step.u.stride], size_of(step.name), point.begin());
      polygon.push_back(scaled(trim_point(step, point)));
    }
  } else if (step.entry == Entry::curve && is_spline(step)) {
    const std::vector<float>& knots = step.u.knots;
    for (std::size_t i = step.u.order; i + step.u.order <= knots.size(); ++i) {
      if (knots[i - 1] < knots[i]) trace_span(step, knots[i - 1], knots[i], polygon);
    }
  }
}

// In the most parts for which the drawing has all the points.
void Outline::trace_span(const Step& spline, double low, double high, Polygon& polygon) const {
  int parts =
      static_cast<int>(std::clamp<std::size_t>(drawn_corners_.places(), 1, most_parts_of_span));
  const auto point = [&](int i) {
    return scaled(trim_point(spline, value_at(spline, {low + (high - low) * i / parts, 0})));
  };
  for (int i = 1; i < parts; ++i) {
    const Vec2d sample = point(i);
    if (!meet(unit_square, {sample, sample}) || !is_missing(sample)) continue;
    --parts;
    i = 0;
  }
  for (int i = 0; i <= parts; ++i) polygon.push_back(point(i));
}

template <class Visit>
void Outline::for_each_edge(Visit visit) const {
  for (const Polygon& polygon : polygons_) {
    for (std::size_t i = 0; i < polygon.size(); ++i)
      visit(polygon[i], polygon[(i + 1) % polygon.size()]);
  }
}

int Outline::compare_areas() const {
  double area = 0;
  for (const Polygon& polygon : polygons_) {
    area += sum_over_edges(polygon, swept_area);
    for (const Cell& cell : culled_) area -= sum_over_edges(clipped(polygon, cell), swept_area);
  }
  if (is_same_area(drawn_area_, area)) return 0;
  return drawn_area_ > area ? 1 : -1;
}

bool Outline::has_drawn_corners() const {
  bool all = true;
  for_each_edge([&](Vec2d a, Vec2d b) {
    all &= length_that_counts(a, b) == 0 || (!is_missing(a) && !is_missing(b));
  });
  return all;
}

bool Outline::has_drawn_length() const {
  double length = 0;
  for_each_edge([&](Vec2d a, Vec2d b) { length += length_that_counts(a, b); });
  return std::abs(drawn_length_ - length) <= margin;
}

bool Outline::closes_each_patch() const {
  std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Vec2d> gaps;
  for (const auto& [from, to] : drawing_.segments) {
    const Vec2d inside = left_of(place(from), place(to));
    Vec2d& gap = gaps[{std::ranges::upper_bound(u_breaks_, inside.x) - u_breaks_.begin(),
                       std::ranges::upper_bound(v_breaks_, inside.y) - v_breaks_.begin()}];
    gap = gap + (place(to) - place(from));
  }
  return std::ranges::all_of(gaps,
                             [](const auto& gap) { return distance({}, gap.second) <= margin; });
}

bool Outline::has_slanting_edge() const {
  bool slants = false;
  for_each_edge([&](Vec2d a, Vec2d b) {
    slants |= std::min(std::abs(b.x - a.x), std::abs(b.y - a.y)) > rounding;
  });
  return slants;
}

}  // namespace glung::cases::nurbs
