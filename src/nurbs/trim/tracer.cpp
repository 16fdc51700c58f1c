#include "nurbs/trim/tracer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

Vec2f trim_point(const Point& point, bool rational) {
  return rational ? Vec2f{point[0] / point[2], point[1] / point[2]} : Vec2f{point[0], point[1]};
}

bool are_within(Vec2f a, Vec2f b, Vec2f reach) {
  return std::abs(a.x - b.x) <= reach.x && std::abs(a.y - b.y) <= reach.y;
}

}  // namespace

// Appends one polygon, and joins the ends of its curves.
class Tracer::Loop {
 public:
  Loop(const Box& domain, Polygons& polygons, Faults& faults)
      : polygons_(polygons), faults_(faults), start_(polygons.points.size()) {
    const auto [u, v] = domain;
    // Mesa's fixed distance would swallow the detail of a tiny domain.
    same_point_ = {std::min(coincident, u.length() / 10'000),
                   std::min(coincident, v.length() / 10'000)};
    // CAD files have gaps of some thousandths of a face's size, also across a face that is thin.
    const float least = std::max(coincident, std::max(u.length(), v.length()) / 5000);
    widest_gap_ = {std::max({least, u.length() / 200, 4 * u.rounding_reach()}),
                   std::max({least, v.length() / 200, 4 * v.rounding_reach()})};
  }

  void add_polyline(const Curve& curve) {
    for (const Point& point : curve.polyline) join(trim_point(point, curve.rational), false);
  }

  void add_span(std::span<const Vec2f> samples) {
    join(samples.front(), true);
    for (const Vec2f point : samples.subspan(1)) {
      if (is_usable(point)) add(point);
    }
  }

  void close() {
    if (size() == 0) return;
    const bool by_spline = starts_with_spline_ || after_spline_;
    const Vec2f last = polygons_.points.back();
    const bool meets =
        are_within(polygons_.points[start_], last, by_spline ? widest_gap_ : same_point_);
    if (meets && size() > 1) {
      polygons_.points.pop_back();
      meet(polygons_.points[start_], starts_with_spline_, last, after_spline_);
    }
    faults_.has_gap |= by_spline && !meets;
    polygons_.end_polygon();
  }

 private:
  [[nodiscard]] std::size_t size() const { return polygons_.points.size() - start_; }

  bool is_usable(Vec2f point) {
    const bool finite = std::isfinite(point.x) && std::isfinite(point.y);
    faults_.has_bad_points |= !finite;
    return finite;
  }

  void add(Vec2f point) {
    polygons_.points.push_back(point);
    require_at_most(static_cast<double>(polygons_.points.size()), max_line_vertices);
  }

  // Makes one corner of two ends. Splines meet half way, and a polyline stays where it is.
  void meet(Vec2f& corner, bool corner_moves, Vec2f end, bool end_moves) const {
    if (corner_moves && !are_within(corner, end, same_point_))
      corner = end_moves ? corner * 0.5f + end * 0.5f : end;
  }

  // Takes the first point of a spline's span, or any point of a polyline.
  void join(Vec2f point, bool spline) {
    if (!is_usable(point)) return;
    const bool by_spline = spline || after_spline_;
    const bool was_spline = std::exchange(after_spline_, spline);
    if (size() == 0) {
      starts_with_spline_ = spline;
      return add(point);
    }
    if (are_within(polygons_.points.back(), point, by_spline ? widest_gap_ : same_point_))
      return meet(polygons_.points.back(), was_spline, point, spline);
    faults_.has_gap |= by_spline;
    add(point);
  }

  Polygons& polygons_;
  Faults& faults_;
  std::size_t start_;
  Vec2f same_point_, widest_gap_;
  bool starts_with_spline_ = false, after_spline_ = false;
};

Tracer::Tracer(Shape& shape, const Box& domain) : loop_ends_(shape.loop_ends), domain_(domain) {
  curves_.reserve(shape.trims.size());
  for (Spline& trim : shape.trims) {
    // A vertex map that is used as a trim has its u and v alone read.
    Curve& curve = curves_.emplace_back(
        Curve{{}, {}, trim.type.size == 3 && trim.type.attribute == Attribute::none});
    for (const Point& point : trim.points) {
      // A curve stays within its control points only if all its weights are positive.
      const bool is_bounded = !curve.rational || point[2] > 0;
      bounds_ = is_bounded ? with(bounds_, trim_point(point, curve.rational))
                           : with(with(bounds_, {domain[along_u].low, domain[along_v].low}),
                                  {domain[along_u].high, domain[along_v].high});
    }
    if (trim.is_polyline()) {
      curve.polyline = trim.points;
      continue;
    }
    has_curved_spans_ |= trim.basis[along_u].order > 2;
    if (curve.rational && trim.basis[along_u].order == 2) {
      // Straight spans are divided evenly in length, not in their parameter.
      for (Point& point : trim.points) point = {point[0] / point[2], point[1] / point[2]};
      curve.rational = false;
    }
    curve.spans.emplace(std::span(&trim, 1));
  }
}

Tracer::Faults Tracer::trace(const TrimSampling& sampling, float fineness,
                             Polygons& polygons) const {
  Faults faults{};
  TrimSampler sampler(sampling, fineness);
  for_each_slice(curves_, loop_ends_, [&](std::span<const Curve> curves) {
    Loop loop(domain_, polygons, faults);
    for (const Curve& curve : curves) {
      loop.add_polyline(curve);
      if (!curve.spans || curve.spans->empty()) continue;
      const Patches& spans = *curve.spans;
      for (std::size_t i = 0; i < spans.count(along_u); ++i)
        loop.add_span(sampler.sample(
            {spans.maps().front().net({i, 0}), curve.rational, spans.box({i, 0})[along_u]}));
    }
    loop.close();
  });
  return faults;
}

}  // namespace glung::nurbs
