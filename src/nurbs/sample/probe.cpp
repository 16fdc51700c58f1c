#include "nurbs/sample/probe.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/invariant.hpp"
#include "matrix/transform.hpp"
#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// What is divided by has this added, since a division by zero may trap.
constexpr float tiny = 1e-30f;

// Sliding along the surface is no error in itself. But the normal holds only nearby, and on a plane
// too much sliding would fold triangles over, so this share of it counts.
constexpr float sliding_share = 1.0f / 16;

// Control points that are not finite give no reason to sample finely.
float finite_or_zero(float value) {
  return std::isfinite(value) ? value : 0;
}

// The first three coordinates of one value of successive vertices.
template <class V, class Value>
GLU_NG_INLINE Vec3<V> gathered(const Vertex* vertices, Value Vertex::*value) {
  const auto load = [&](int i) GLU_NG_INLINE_LAMBDA {
    const PointLanes low = simd::load<4>((vertices[i].*value).data());
    if constexpr (simd::lanes_of<V> == 4) {
      return low;
    } else {
      return simd::joined(low, simd::load<4>((vertices[i + 4].*value).data()));
    }
  };
  V x = load(0), y = load(1), z = load(2), unused = load(3);
  simd::transpose(x, y, z, unused);
  return {x, y, z};
}

GLU_NG_INLINE Vec3f offset_from_chord(Vec3f from, Vec3f to, Vec3f point) {
  const Vec3f chord = to - from;
  const float square = dot(chord, chord) + tiny;
  const float share = std::clamp(dot(point - from, chord), 0.0f, square) / square;
  return point - from - chord * share;
}

GLU_NG_INLINE float distance_from_chord(Vec3f from, Vec3f to, Vec3f point) {
  return length(offset_from_chord(from, to, point));
}

struct Arc {
  float length, sag;
};

GLU_NG_INLINE Arc arc_through(std::span<const ProbePoint, 4> points, Vec3f ProbePoint::*space) {
  const Vec3f a = points[0].*space, b = points[1].*space, c = points[2].*space,
              d = points[3].*space;
  // At a third of its length a parabola has 8/9 of its greatest sag.
  return {length(b - a) + length(c - b) + length(d - c),
          9.0f / 8 * std::max(distance_from_chord(a, d, b), distance_from_chord(a, d, c))};
}

// The length of the longest control polygon that runs from side to side along an axis.
float length_along(const Patches& patches, const BezierMap& map, Axis axis) {
  const std::array stride{map.order[along_v], 1};
  const auto divided = [&](const Point& point) {
    return Vec3f{point[0], point[1], point[2]} /
           (map.type.size == 4 && point[3] != 0 ? point[3] : 1);
  };
  float longest = 0;
  for (std::size_t across = 0; across < patches.count(other(axis)); ++across) {
    for (const int line : {0, map.order[other(axis)] - 1}) {
      float sum = 0;
      for (std::size_t along = 0; along < patches.count(axis); ++along) {
        const auto patch = axis == along_u ? PatchIndex(along, across) : PatchIndex(across, along);
        const Point* point = map.net(patch).first + line * stride[other(axis)];
        for (int i = 1; i < map.order[axis]; ++i, point += stride[axis])
          sum += length(divided(point[stride[axis]]) - divided(point[0]));
      }
      longest = std::max(longest, sum);
    }
  }
  return finite_or_zero(longest);
}

}  // namespace

Probe::Probe(const Patches& patches, const Settings& settings)
    : patches_(patches),
      to_sampling_(settings.to_sampling),
      in_model_(to_sampling_.entries == Matrix4f{}.entries),
      criterion_(settings.criterion()),
      limits_error_on_screen_(criterion_ == Criterion::error && !in_model_ &&
                              !patches.breaks(along_v).empty()),
      tolerance_(settings.tolerance()),
      evaluator_(patches, {patches.find(Attribute::position), 1},
                 criterion_ == Criterion::error && !patches.breaks(along_v).empty()
                     ? Normals::from_map_or_derivatives
                     : Normals::from_map,
                 Weights::divided) {
  GLU_NG_ASSERT(criterion_ != Criterion::steps);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column)
      magnification_ = std::max(magnification_, std::abs(to_sampling_(row, column)));
  }
  if (patches.breaks(along_v).empty()) return;
  // This counts only for a short domain that is far from zero.
  for (const Axis axis : axes) {
    const Interval domain = patches.domain()[axis];
    const float share = domain.rounding_reach() / domain.length();
    if (share > 1e-5f)
      parameter_noise_ += share * length_along(patches, *patches.find(Attribute::position), axis);
  }
}

// Each lane holds one point.
template <class V>
GLU_NG_INLINE void Probe::convert(const Vertex* vertices, ProbePoint* out) const {
  const auto times_matrix = [&](const Vec3<V>& a) GLU_NG_INLINE_LAMBDA {
    std::array<V, 4> rows;
    for (int i = 0; i < 4; ++i)
      rows[i] = to_sampling_(i, 0) * a.x + to_sampling_(i, 1) * a.y + to_sampling_(i, 2) * a.z;
    return rows;
  };
  const auto put = [&](Vec3f ProbePoint::*place, const Vec3<V>& a,
                       const V& next) GLU_NG_INLINE_LAMBDA {
    simd::store_transposed(a.x, a.y, a.z, next, [&](int lane) { return &(out[lane].*place); });
  };
  const Vec3<V> model = gathered<V>(vertices, &Vertex::position);
  V noise =
      parameter_noise_ + 4 * std::numeric_limits<float>::epsilon() *
                             (magnitudes(model.x) + magnitudes(model.y) + magnitudes(model.z));
  const bool has_normal = evaluator_.attributes().has(Attribute::normal);
  Vec3<V> position = model;
  Vec3<V> normal = has_normal ? gathered<V>(vertices, &Vertex::normal) : Vec3<V>{};
  if (!in_model_) {
    std::array<V, 4> p = times_matrix(model);
    for (int i = 0; i < 4; ++i) p[i] += to_sampling_(i, 3);
    const V scale = 1 / (p[3] == 0 ? V{} + 1 : p[3]);
    position = {p[0] * scale, p[1] * scale, p[2] * scale};
    noise = noise * magnification_ * magnitudes(scale);
    if (has_normal) {
      const std::array<V, 4> n = times_matrix(normal);
      const V x = (n[0] - position.x * n[3]) * scale, y = (n[1] - position.y * n[3]) * scale,
              z = (n[2] - position.z * n[3]) * scale;
      V seen = x * x + y * y + z * z;
      for (std::size_t lane = 0; lane < simd::lanes_of<V>; ++lane)
        seen[lane] = std::sqrt(seen[lane]);
      normal = {normal.x * seen, normal.y * seen, normal.z * seen};
    }
  }
  // Each store runs one float into the next member.
  put(&ProbePoint::in_model, model, V{});
  put(&ProbePoint::position, position, V{});
  put(&ProbePoint::normal, normal, noise);
}

void Probe::append(std::span<const Vertex> vertices, ProbePoints& out) const {
  out.reserve(out.size() + vertices.size() + simd::max_lanes);
  const auto convert_all = [this](auto registers, const Vertex* in, std::size_t count,
                                  ProbePoint* next) GLU_NG_INLINE_LAMBDA {
    using V = simd::Vector<float, registers.bytes / sizeof(float)>;
    for (std::size_t i = 0; i < count; i += simd::lanes_of<V>) convert<V>(in + i, next + i);
  };
  simd::dispatch(convert_all, vertices.data(), vertices.size(), out.extend(vertices.size()));
}

void Probe::evaluate(PatchIndex patch, std::span<const Vec2f> points, ProbePoints& out) {
  constexpr std::size_t batch = 128;  // which stays in the cache
  out.reserve(out.size() + points.size() + simd::max_lanes);
  while (!points.empty()) {
    const std::size_t count = std::min(batch, points.size());
    append({evaluator_.at(patch, points.first(count)), count}, out);
    points = points.subspan(count);
  }
}

void Probe::evaluate_anywhere(std::span<Vec2f> points, ProbePoints& out) {
  const auto [u, v] = patches_.domain();
  // In this order, a coordinate that is no number goes to the lower end.
  for (Vec2f& point : points)
    point = {std::min(u.high, std::max(u.low, point.x)),
             std::min(v.high, std::max(v.low, point.y))};
  while (!points.empty()) {
    const PatchIndex patch{patches_.span_at(along_u, points[0].x),
                           patches_.span_at(along_v, points[0].y)};
    const Box box = patches_.box(patch);
    std::size_t count = 1;
    while (count < points.size() && contains(box, points[count])) ++count;
    evaluate(patch, points.first(count), out);
    points = points.subspan(count);
  }
}

inline float Probe::error_load(float error, float noise) const {
  return finite_or_zero(std::sqrt(error / std::max(tolerance_, noise)));
}

float Probe::visible_turn(float angle, float length) const {
  const float shortest = tolerance_ / (criterion_ == Criterion::length ? 32.0f : 8.0f);
  return finite_or_zero(std::min(angle, fitted_turn * length / shortest));
}

SegmentLoad Probe::segment_load(std::span<const ProbePoint, 4> points) const {
  const Arc arc = arc_through(points, &ProbePoint::position);
  const Arc model = in_model_ ? arc : arc_through(points, &ProbePoint::in_model);
  const float noise = points[1].noise;
  const float turn =
      visible_turn(8 * model.sag / (model.length + tiny), std::max(arc.length - 16 * noise, 0.0f));
  if (criterion_ == Criterion::error) {
    float sag = arc.sag;
    // On the screen, a gap between a surface and its border may point along the chord.
    for (const ProbePoint& point : points.subspan(1, limits_error_on_screen_ ? 2 : 0)) {
      const Vec3f gap = offset_from_chord(points[0].in_model, points[3].in_model, point.in_model);
      sag = std::max(sag, 9.0f / 8 * pixels_apart(point.in_model - gap, point));
    }
    return {error_load(sag, noise), turn, 0};
  }
  // The chord alone would not do for a piece that curls back.
  const float span = std::max(length(points[3].position - points[0].position), 0.75f * arc.length);
  return {finite_or_zero(span / std::max(tolerance_, noise)), turn,
          finite_or_zero(std::sqrt(arc.sag / std::max(fitted_gap * tolerance_, noise)))};
}

float Probe::chord_load(const ProbePoint& from, const ProbePoint& to,
                        const ProbePoint& point) const {
  if (criterion_ == Criterion::length) return 0;
  return error_load(distance_from_chord(from.position, to.position, point.position), point.noise);
}

float Probe::fitted_load(SegmentLoad load) const {
  const float share = criterion_ == Criterion::error ? std::sqrt(border_error_share) : 1;
  return std::max({load.size / share, load.turn / fitted_turn, load.gap});
}

// In pixels all of it counts: a surface that faces the eye still needs triangles for its shading.
float Probe::error_of(Vec3f offset, const ProbePoint& from) const {
  const float whole = length(offset);
  if (!in_model_ || from.normal == Vec3f{}) return finite_or_zero(whole);
  return finite_or_zero(std::max(std::abs(dot(offset, from.normal)), sliding_share * whole));
}

// How far a point of the model is from a probe, on the screen.
float Probe::pixels_apart(Vec3f point, const ProbePoint& probe) const {
  const PointLanes p =
      matrix::blend(to_sampling_, point.x, point.y, point.z) + matrix::column(to_sampling_, 3);
  return length(Vec3f{p[0], p[1], p[2]} / (p[3] == 0 ? 1 : p[3]) - probe.position);
}

// The gap along the normal may look longer than that to the point with the same parameters, which
// is on the surface too.
float Probe::edge_load_on_screen(const ProbePoint& from, const ProbePoint& to,
                                 const ProbePoint* probes) const {
  float error = 0;
  for (int i = 0; i < 3; ++i) {
    const ProbePoint& probe = probes[i];
    const Vec3f drawn =
        from.in_model + (to.in_model - from.in_model) * (0.25f * static_cast<float>(i + 1));
    const float gap = std::abs(dot(drawn - probe.in_model, probe.normal));
    const float aside = distance_from_chord(from.position, to.position, probe.position);
    error = std::max({error, std::min(gap, pixels_apart(drawn, probe)),
                      aside * (counts_sliding_ ? 1 : sliding_share)});
  }
  return error_load(error, probes[1].noise);
}

float Probe::edge_load(const ProbePoint& from, const ProbePoint& to,
                       const ProbePoint* probes) const {
  if (limits_error_on_screen_) return edge_load_on_screen(from, to, probes);
  const ProbePoint& middle = *probes;
  const Vec3f in = middle.position - from.position;
  const Vec3f out = to.position - middle.position;
  if (criterion_ == Criterion::length)
    return finite_or_zero((length(in) + length(out)) / std::max(tolerance_, middle.noise));
  const Vec3f chord = in + out;
  const Vec3f offset = (out - in) * 0.5f;
  const float aside = length(offset - chord * (dot(offset, chord) / (dot(chord, chord) + tiny)));
  if (middle.normal == Vec3f{}) return error_load(aside, middle.noise);
  // Over an S-shaped stretch the chord touches the surface at its middle, but at a slope. The
  // factor is that of a cubic.
  const float sag = dot((from.in_model - middle.in_model + (to.in_model - middle.in_model)) * 0.5f,
                        middle.normal);
  const float swing = 0.25f * dot(to.in_model - from.in_model, middle.normal);
  return error_load(std::max(std::sqrt(sag * sag + swing * swing), aside * sliding_share),
                    middle.noise);
}

float Probe::centre_load(const ProbePoint& a, const ProbePoint& b, const ProbePoint& c,
                         const ProbePoint& centre) const {
  const Vec3f offset = (a.in_model - centre.in_model + (b.in_model - centre.in_model) +
                        (c.in_model - centre.in_model)) *
                       (1.0f / 3);
  float gap = std::abs(dot(offset, centre.normal));
  if (!in_model_) gap = std::min(gap, pixels_apart(centre.in_model + offset, centre));
  // The deepest point may lie between the centre and the middle of an edge.
  return error_load(1.06f * gap, centre.noise);
}

// The greatest load among the parts.
float Probe::line_load(PatchIndex patch, Axis axis, float across, Interval extent, int parts,
                       Aim aim) {
  const Grid grid(extent.low, extent.high, 3 * parts);
  along_line_.clear();
  if (patches_.breaks(along_v).empty()) {
    evaluator_.along_curve(patch[along_u], grid,
                           [&](std::span<const Vertex> batch) { append(batch, along_line_); });
  } else {
    line_.resize(grid.cells() + 1);
    for (int i = 0; i <= grid.cells(); ++i) line_[i] = point_on(axis, grid[i], across);
    evaluate(patch, line_, along_line_);
  }
  float most = 0;
  for (int i = 0; i < parts; ++i) {
    const SegmentLoad load = segment_load(std::span(along_line_).subspan(3 * i).first<4>());
    most = std::max(most, aim == Aim::fitted ? fitted_load(load) : load.size);
  }
  return most;
}

bool Probe::is_curve_within_error(std::size_t span, Interval extent, int parts) {
  constexpr int probes = 12;
  along_line_.clear();
  evaluator_.along_curve(span, Grid(extent.low, extent.high, probes * parts),
                         [&](std::span<const Vertex> batch) { append(batch, along_line_); });
  for (int i = 0; i < probes * parts; ++i) {
    const ProbePoint* const part = &along_line_[i - i % probes];
    if (chord_load(part[0], part[probes], along_line_[i]) > mesa_leeway) return false;
  }
  return true;
}

int Probe::even_parts(PatchIndex patch, Axis axis, float across, Interval extent, int parts,
                      Aim aim) {
  // Past this, a load falls in proportion to the length, and need not be measured again.
  constexpr int most_measured = 1024;
  // Fewer parts than this could hide a bend between their points.
  const int least_measured = patches_.find(Attribute::position)->order[axis] / 2;
  for (int round = 0; round < 8; ++round) {
    const int measured = std::clamp(parts, std::max(least_measured, 1), most_measured);
    const float needed = static_cast<float>(measured) *
                         line_load(patch, axis, across, extent, measured, aim) *
                         (parts > measured ? 1.02f : 1);
    const float leeway = aim == Aim::mesa_side && round == 0 ? mesa_leeway : 1;
    if (needed <= leeway * static_cast<float>(parts)) break;
    const int more = extent.distinct_parts(segments_for(1.005f * needed));
    if (more <= parts) break;
    parts = more;
  }
  return parts;
}

}  // namespace glung::nurbs
