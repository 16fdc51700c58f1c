#include "nurbs/trim/trim_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "nurbs/limits.hpp"
#include "nurbs/spline/bernstein.hpp"

namespace glung::nurbs {
namespace {

// Mesa's samples go if a segment turns by more than this. A circle of four segments is no circle.
constexpr float tolerated_turn = 1.4f;
// A span that is straight in (u, v) turns with the surface, and the whole face has its flats. Under
// a tolerance for errors, Mesa's samples go past this angle, at which a tube loses 2% of its area.
constexpr float tolerated_surface_turn = 0.7f;
// Segments are not split below this share of a span.
constexpr float shortest_segment = 1e-6f;

Vec2f control_point(const TrimSpan& span, int i) {
  const Point& point = span.net.first[i];
  return span.rational ? Vec2f{point[0] / point[2], point[1] / point[2]}
                       : Vec2f{point[0], point[1]};
}

// A weight of zero is a point at infinity, as in a half circle of three control points.
bool is_at_infinity(const TrimSpan& span, int i) {
  return span.rational && span.net.first[i][2] == 0;
}

// The usual orders are worth unrolling.
GLU_NG_INLINE Coordinates<PointLanes> points_of(const Net& net, PointLanes parameters) {
  switch (net.order[along_u]) {
    case 3: return curve_point<PointLanes, NetForm{3, false, 3}>(net, {0, 1}, parameters);
    case 4: return curve_point<PointLanes, NetForm{3, false, 4}>(net, {0, 1}, parameters);
    default: return curve_point<PointLanes, NetForm{3, false}>(net, {0, 1}, parameters);
  }
}

// Rounding makes a trim that runs along u or v wobble, and each wobble would cost a cut.
void keep_within_hull(const TrimSpan& span, std::span<Vec2f> samples) {
  Box hull = empty_box;
  for (int i = 0; i < span.net.order[along_u]; ++i) {
    if (span.rational && !(span.net.first[i][2] > 0)) return;
    hull = with(hull, control_point(span, i));
  }
  const auto [u, v] = hull;
  for (Vec2f& sample : samples)
    sample = {std::min(std::max(sample.x, u.low), u.high),
              std::min(std::max(sample.y, v.low), v.high)};
}

bool is_straight(const TrimSpan& span) {
  const int degree = span.net.order[along_u] - 1;
  for (int i = 0; i <= degree; ++i) {
    if (is_at_infinity(span, i)) return false;
  }
  const Vec2f from = control_point(span, 0);
  const Vec2f to = control_point(span, degree);
  const double square =
      double{to.x - from.x} * (to.x - from.x) + double{to.y - from.y} * (to.y - from.y);
  for (int i = 1; i < degree; ++i) {
    if (std::abs(orientation(from, to, control_point(span, i))) > square / 100) return false;
  }
  return true;
}

}  // namespace

std::span<const Vec2f> TrimSampler::sample(const TrimSpan& span) {
  if (parameters_.empty()) {
    // Growing to the usual sizes step by step would take longer than the sampling.
    for (PooledVector<float>* values : {&parameters_, &loads_, &scratch_}) values->reserve(64);
  }
  span_ = span;
  const int degree = span.net.order[along_u] - 1;
  if (sampling_.probe == nullptr) {
    space_as_mesa(segments_for(segments_by_steps() * (degree > 1 ? fineness_ : 1)));
  } else {
    space_evenly(std::max(1, (degree + 1) / 2));
    measure();
    if (!keeps_mesa_samples(total_load())) fit();
  }
  points_.clear();
  evaluate(parameters_, points_);
  keep_within_hull(span, points_);
  return points_;
}

// Mesa takes the extent before dividing by the weights.
float TrimSampler::mesa_segments() const {
  const int degree = span_.net.order[along_u] - 1;
  Box box = empty_box;
  for (const Point& point : span_.net.points()) box = with(box, {point[0], point[1]});
  const float extent = std::max(box[along_u].length(), box[along_v].length());
  if (degree <= 1) return 1 + std::floor(extent / sampling_.mesa_spacing);
  float longest_leg = 0;
  for (int i = 1; i <= degree; ++i) {
    if (is_at_infinity(span_, i) || is_at_infinity(span_, i - 1)) continue;
    const Vec2f leg = control_point(span_, i) - control_point(span_, i - 1);
    longest_leg = std::max(longest_leg, std::sqrt(leg.x * leg.x + leg.y * leg.y));
  }
  const float speed = std::max(1.0f, static_cast<float>(degree) * longest_leg);
  return std::max(1.0f, std::floor(extent / (sampling_.mesa_spacing / speed)));
}

// With no tolerance to go by, Mesa's count stands unless it is far from the steps asked for.
float TrimSampler::segments_by_steps() const {
  const auto degree = static_cast<float>(span_.net.order[along_u] - 1);
  const float mesa = mesa_segments();
  const float cells = cells_crossed();
  if (cells > 10 * mesa) return cells;
  return std::min(mesa, std::max(4 * cells, degree > 1 ? 8 * degree : 3));
}

// Roughly how many cells of Mesa's lattice the span passes through.
float TrimSampler::cells_crossed() const {
  Points points;
  evaluate(std::array{0.0f, 1.0f / 3, 2.0f / 3, 1.0f}, points);
  float cells = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2f leg = points[i] - points[i - 1];
    cells += std::max(std::abs(leg.x) / sampling_.finest_steps.x,
                      std::abs(leg.y) / sampling_.finest_steps.y);
  }
  return std::isfinite(cells) ? cells : 0;
}

void TrimSampler::space_evenly(int segments) {
  parameters_.resize(segments + 1);
  const Grid grid(0, 1, segments);
  for (int i = 0; i <= segments; ++i) parameters_[i] = grid[i];
}

// Even too, but rounded as Mesa rounds it.
void TrimSampler::space_as_mesa(int segments) {
  space_evenly(segments);
  const Interval range = span_.range;
  if (range.distinct_parts(segments) < segments) return;
  const Grid grid(range.low, range.high, segments);
  for (int i = 0; i <= segments; ++i) parameters_[i] = (grid[i] - range.low) / range.length();
}

void TrimSampler::evaluate(std::span<const float> parameters, Points& out) const {
  Vec2f* const next = out.extend(parameters.size());
  for (std::size_t first = 0; first < parameters.size(); first += 4) {
    const auto at = [&](std::size_t lane) {
      return parameters[std::min(first + lane, parameters.size() - 1)];
    };
    auto [u, v, w, unused] = points_of(span_.net, PointLanes{at(0), at(1), at(2), at(3)});
    if (span_.rational) {
      u /= w;
      v /= w;
    }
    for (std::size_t lane = 0; lane < 4 && first + lane < parameters.size(); ++lane)
      next[first + lane] = {u[lane], v[lane]};
  }
}

// Finds the load of each segment. Its chord in space must follow the image of the trim, and also
// that of the straight line in (u, v), since that line is what the triangles border on.
void TrimSampler::measure() {
  Probe& probe = *sampling_.probe;
  const std::size_t segments = parameters_.size() - 1;
  scratch_.assign(1, 0);
  for (std::size_t i = 0; i < segments; ++i) {
    const float third = (parameters_[i + 1] - parameters_[i]) / 3;
    for (const float parameter :
         {parameters_[i] + third, parameters_[i] + 2 * third, parameters_[i + 1]})
      scratch_.push_back(parameter);
  }
  points_.clear();
  evaluate(scratch_, points_);
  const bool is_curved = span_.net.order[along_u] > 2;
  const bool checks_lines = probe.criterion() == Criterion::error;
  const int per_edge = probe.probes_per_edge();
  const auto is_inside = [&](Vec2f point) { return contains(sampling_.domain, point); };
  const bool leaves_domain = checks_lines && is_curved && !std::ranges::all_of(points_, is_inside);
  if (checks_lines) {
    Vec2f* place = points_.extend(segments * per_edge);
    for (std::size_t i = 0; i < segments; ++i)
      place = probe.put_probes(points_[3 * i], points_[3 * i + 3], place);
  }
  images_.clear();
  probe.evaluate_anywhere(points_, images_);

  measured_.resize(segments);
  loads_.resize(segments);
  for (std::size_t i = 0; i < segments; ++i) {
    const auto image = std::span(images_).subspan(3 * i).first<4>();
    SegmentLoad load = measured_[i] = probe.segment_load(image);
    if (checks_lines) {
      const ProbePoint* const line = &images_[3 * segments + 1 + i * per_edge];
      if (!probe.is_in_model())
        load.size = std::max(load.size, probe.edge_load(image[0], image[3], line));
      const float off_line = probe.chord_load(image[0], image[3], line[per_edge / 2]);
      // Only cuts put vertices on that line, so a slight miss does not count against Mesa.
      measured_[i].size = std::max(load.size, off_line / 1.1f);
      load.size = std::max(load.size, off_line);
    }
    loads_[i] = probe.fitted_load(load) * (is_curved ? fineness_ : 1);
    // Two errors that are each under half the tolerance cannot add up to a miss.
    if (checks_lines && is_curved && (load.size > 0.7f || leaves_domain) && load.size < 1.2f) {
      const float cut = load_once_cut(i);
      measured_[i].size = std::max(measured_[i].size, cut);
      loads_[i] = std::max(loads_[i], cut);
    }
  }
}

// The corners that a segment has in the mesh: its ends, and where it crosses a knot line or a side
// of the domain.
void TrimSampler::find_corners(std::size_t segment, Points& corners) const {
  evaluate(std::span(parameters_).subspan(segment, 2), corners);
  const Vec2f from = corners[0], to = corners[1];
  PooledVector<float> shares{0, 1};
  for (const Axis axis : axes) {
    const float start = coordinate(from, axis), end = coordinate(to, axis);
    const std::span breaks = sampling_.breaks[axis];
    for (auto knot = std::ranges::upper_bound(breaks, std::min(start, end));
         knot != breaks.end() && *knot < std::max(start, end); ++knot)
      shares.push_back((*knot - start) / (end - start));
  }
  std::ranges::sort(shares);
  corners.clear();
  for (const float share : shares) corners.push_back(from + (to - from) * share);
}

// The parameters of a segment, less any end of it that lies outside the domain.
Interval TrimSampler::range_inside(std::size_t segment) const {
  const auto is_inside = [&](float parameter) {
    Points point;
    evaluate({&parameter, 1}, point);
    return contains(sampling_.domain, point[0]);
  };
  Interval range{parameters_[segment], parameters_[segment + 1]};
  const bool starts_inside = is_inside(range.low);
  if (starts_inside == is_inside(range.high)) return range;
  Interval exit = range;
  for (int i = 0; i < 16; ++i)
    (is_inside(exit.middle()) == starts_inside ? exit.low : exit.high) = exit.middle();
  return starts_inside ? Interval{range.low, exit.low} : Interval{exit.high, range.high};
}

// The corners lie on a line in (u, v). In space that may bend the chord away from the trim. This is
// 0 if the segment is inside and not cut.
float TrimSampler::load_once_cut(std::size_t segment) const {
  Points places;  // the corners, and then points of the trim
  find_corners(segment, places);
  const std::size_t corners = places.size();
  if (corners == 2 && contains(sampling_.domain, places[0])) return 0;
  std::array<float, 13> along{};
  const auto [low, high] = range_inside(segment);
  const Grid grid(low, high, along.size() - 1);
  for (int i = 0; i < std::ssize(along); ++i) along[i] = grid[i];
  evaluate(along, places);
  if (std::ranges::none_of(places, [&](Vec2f at) { return contains(sampling_.domain, at); }))
    return 0;
  ProbePoints images;
  sampling_.probe->evaluate_anywhere(places, images);
  float most = 0;
  for (const ProbePoint& point : std::span(images).subspan(corners)) {
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 1; i < corners; ++i)
      least = std::min(least, sampling_.probe->chord_load(images[i - 1], images[i], point));
    most = std::max(most, least);
  }
  return most;
}

float TrimSampler::total_load() const {
  return std::accumulate(loads_.begin(), loads_.end(), 0.0f);
}

bool TrimSampler::ends_well_outside() {
  const auto [u, v] = sampling_.domain;
  const Box near{u.widened(0.01f), v.widened(0.01f)};
  points_.clear();
  evaluate(std::array{0.0f, 1.0f}, points_);
  return !contains(near, points_[0]) || !contains(near, points_[1]);
}

// Leaves the samples and their loads as it last measured them.
bool TrimSampler::keeps_mesa_samples(float needed) {
  const float mesa = mesa_segments();
  float most = sampling_.has_mesa_lattice ? 3 * needed + 3 : 1.25f * needed + 1;
  // Those outside the domain cost nothing, and add nothing to the need.
  if (mesa > most && sampling_.has_mesa_lattice && ends_well_outside()) most *= 4;
  if (!(mesa <= std::min<double>(most, max_line_vertices)) || fineness_ > 1) return false;
  const auto segments = static_cast<std::size_t>(mesa);
  const bool is_measured = segments == loads_.size();
  space_as_mesa(static_cast<int>(segments));
  if (!is_measured) measure();
  if (!sampling_.has_mesa_lattice) return std::ranges::max(loads_) <= 1;
  for (std::size_t i = 0; i < segments; ++i) {
    if (measured_[i].size > mesa_leeway || measured_[i].turn > tolerated_surface_turn)
      measured_[i] = load_as_drawn(i);
  }
  const auto exceeds = [&](float SegmentLoad::*which, float limit) {
    return std::ranges::max(measured_, {}, which).*which > limit;
  };
  if (exceeds(&SegmentLoad::size, mesa_leeway)) return false;
  if (!exceeds(&SegmentLoad::turn, tolerated_surface_turn)) return true;
  return is_straight(span_) ? sampling_.probe->criterion() == Criterion::length
                            : !exceeds(&SegmentLoad::turn, tolerated_turn);
}

// measure() takes a segment whole, and moves points that are outside the domain onto its border.
// This measures the parts that are drawn. Cuts within the domain help only a straight segment,
// since they lie on it.
SegmentLoad TrimSampler::load_as_drawn(std::size_t segment) {
  Points corners;
  find_corners(segment, corners);
  const auto is_inside = [&](Vec2f point) { return contains(sampling_.domain, point); };
  const bool is_curved = span_.net.order[along_u] > 2;
  if ((is_curved || corners.size() == 2) && std::ranges::all_of(corners, is_inside))
    return measured_[segment];
  Probe& probe = *sampling_.probe;
  SegmentLoad most{is_curved ? load_once_cut(segment) : 0, 0, 0};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Vec2f from = corners[i - 1], to = corners[i], third = (to - from) * (1.0f / 3);
    if (!is_inside(from + third)) continue;
    std::array<Vec2f, 7> places{from, from + third, to - third, to};
    images_.clear();
    probe.evaluate_anywhere({places.data(), probe.put_probes(from, to, &places[4])}, images_);
    const SegmentLoad load = probe.segment_load(std::span(images_).first<4>());
    most.size =
        std::max({most.size, load.size, probe.edge_load(images_[0], images_[3], &images_[4])});
    most.turn = std::max(most.turn, load.turn);
  }
  return most;
}

// The first rounds give all segments the same load, which makes the fewest. Loads are only
// estimates, so later rounds split what is still too long.
void TrimSampler::fit() {
  if (total_load() <= 0.5f) return space_evenly(1);
  if (loads_.size() == 1 && loads_[0] <= 1) return;
  int segments = 0;
  for (int round = 0; round < 16; ++round) {
    if (round < 3) {
      segments = std::max(segments_for(1.04f * total_load()), round == 2 ? segments + 1 : 1);
      even_out(segments);
    } else {
      split_overloaded();
    }
    measure();
    if (std::ranges::max(loads_) <= 1) return;
  }
}

void TrimSampler::even_out(int segments) {
  const double share = std::accumulate(loads_.begin(), loads_.end(), 0.0) / segments;
  scratch_.assign(1, 0);
  double passed = 0;
  for (std::size_t i = 0; i < loads_.size(); passed += loads_[i++]) {
    while (std::ssize(scratch_) < segments) {
      const double beyond = static_cast<double>(scratch_.size()) * share - passed;
      if (beyond >= loads_[i]) break;
      scratch_.push_back(
          std::lerp(parameters_[i], parameters_[i + 1], static_cast<float>(beyond / loads_[i])));
    }
  }
  scratch_.push_back(1);
  parameters_.swap(scratch_);
}

void TrimSampler::split_overloaded() {
  scratch_.assign(1, 0);
  for (std::size_t i = 0; i < loads_.size(); ++i) {
    const int parts = parameters_[i + 1] - parameters_[i] < shortest_segment
                          ? 1
                          : segments_for(std::min(loads_[i], 4.0f));
    const Grid grid(parameters_[i], parameters_[i + 1], parts);
    for (int part = 1; part <= parts; ++part) scratch_.push_back(grid[part]);
  }
  require_at_most(static_cast<double>(scratch_.size()), max_line_vertices);
  parameters_.swap(scratch_);
}

}  // namespace glung::nurbs
