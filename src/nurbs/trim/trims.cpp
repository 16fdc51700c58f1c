#include "nurbs/trim/trims.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/slices.hpp"
#include "nurbs/limits.hpp"
#include "nurbs/spline/evaluator.hpp"
#include "nurbs/trim/plain_loops.hpp"
#include "nurbs/trim/snap.hpp"
#include "tess/tessellator.hpp"

namespace glung::nurbs {
namespace {

// Trims that touch come to overlap a little once they are sampled. Up to this share of the kept
// area, that is mended and not reported.
constexpr double tolerated_overlap = 0.01;

bool coincide(Vec2f a, Vec2f b) {
  return std::abs(a.x - b.x) <= coincident && std::abs(a.y - b.y) <= coincident;
}

Vec2f trim_point(const Point& point, bool rational) {
  return rational ? Vec2f{point[0] / point[2], point[1] / point[2]} : Vec2f{point[0], point[1]};
}

// A vertex map that is used as a trim has its u and v alone read.
bool has_weights(const Spline& trim) {
  return trim.type.size == 3 && trim.type.attribute == Attribute::none;
}

// Mesa's rule, which takes the extent before dividing by the weights.
int segment_count(const Net& net, bool rational, float spacing) {
  const int degree = net.order[along_u] - 1;
  Point low = net.first[0];
  Point high = low;
  Vec2f leg{};
  float longest_leg = 0;
  for (int i = 1; i <= degree; ++i) {
    for (const Axis axis : axes) {
      low[axis] = std::min(low[axis], net.first[i][axis]);
      high[axis] = std::max(high[axis], net.first[i][axis]);
    }
    leg = trim_point(net.first[i], rational) - trim_point(net.first[i - 1], rational);
    longest_leg = std::max(longest_leg, std::sqrt(leg.x * leg.x + leg.y * leg.y));
  }
  if (degree <= 1) return 1 + whole_segments(std::max(std::abs(leg.x), std::abs(leg.y)) / spacing);
  const float extent = std::max(high[0] - low[0], high[1] - low[1]);
  const float speed = std::max(1.0f, static_cast<float>(degree) * longest_leg);
  return std::max(1, whole_segments(extent / (spacing / speed)));
}

// Turns loops into polygons.
class Tracer {
 public:
  Tracer(Polygons& polygons, float spacing) : polygons_(polygons), spacing_(spacing) {}

  void trace(std::span<Spline> loop) {
    auto& points = polygons_.points;
    start_ = points.size();
    for (Spline& curve : loop) curve.is_polyline() ? add_polyline(curve) : add_spline(curve);
    if (points.size() == start_) return;
    const bool closed = points.size() > start_ + 1 && coincide(points[start_], points.back());
    if (closed) points.pop_back();
    has_gap_ |= !closed && (after_spline_ || !loop.front().is_polyline());
    polygons_.end_polygon();
  }

  // Next to a spline; between polylines a gap is one more edge.
  [[nodiscard]] bool has_gap() const { return has_gap_; }

 private:
  void require_room(std::size_t more) {
    require_at_most(static_cast<double>(polygons_.points.size() + more), max_line_vertices);
    polygons_.points.reserve(polygons_.points.size() + more);
  }

  // The first point of a spline's span, or any point of a polyline.
  void move_to(Vec2f point, bool spline) {
    const bool first = polygons_.points.size() == start_;
    if (first || !coincide(polygons_.points.back(), point)) {
      has_gap_ |= !first && (spline || after_spline_);
      polygons_.points.push_back(point);
    }
    after_spline_ = spline;
  }

  void add_polyline(const Spline& polyline) {
    require_room(polyline.points.size());
    for (const Point& point : polyline.points)
      move_to(trim_point(point, has_weights(polyline)), false);
  }

  void add_spline(Spline& spline) {
    bool rational = has_weights(spline);
    if (rational && spline.basis[along_u].order == 2) {
      // Straight spans are divided evenly in length, not in their parameter.
      for (Point& point : spline.points) point = {point[0] / point[2], point[1] / point[2]};
      rational = false;
    }
    spline.type.attribute = Attribute::texcoord;  // which is evaluated and nothing more
    const Patches spans({&spline, 1});
    if (spans.empty()) return;
    Evaluator evaluator(spans, Normals::from_map);
    for (std::size_t span = 0; span < spans.count(along_u); ++span) {
      const int segments = segment_count(spans.maps().front().net({span, 0}), rational, spacing_);
      require_room(segments);
      const Interval range = spans.box({span, 0})[along_u];
      bool first = true;
      evaluator.along_curve(span, Grid(range.low, range.high, segments), [&](const Vertex& sample) {
        const Vec2f point = trim_point(sample.texcoord, rational);
        std::exchange(first, false) ? move_to(point, true) : polygons_.points.push_back(point);
      });
    }
  }

  Polygons& polygons_;
  float spacing_;
  std::size_t start_ = 0;  // of the loop in hand
  bool after_spline_ = false;
  bool has_gap_ = false;
};

// Appends the edges of a loop whose corners are corner(first) to corner(end - 1). Spikes of no
// width are left out: the tessellator keeps them, even where they cross other edges.
template <class Corner>
void add_loop(Edges& region, tess::Index first, tess::Index end, Corner corner) {
  if (first == end) return;
  const std::size_t start = region.size();
  Edge* const begin = region.extend(end - first);
  Edge* next = begin;
  Vec2f from = corner(first);
  for (tess::Index i = first + 1; i <= end; ++i) {
    const Vec2f to = corner(i == end ? first : i);
    if (next != begin && next[-1].from == to) {
      --next;
    } else if (from != to) {
      *next++ = {from, to};
    }
    from = to;
  }
  // A spike may also point to where the loop begins.
  Edge* kept = begin;
  for (; next - kept > 1 && next[-1].from == kept->to; ++kept) --next;
  if (kept != begin) std::copy(kept, next, begin);
  region.resize(start + (next - kept));
}

void add_polygon(Edges& region, std::span<const Vec2f> corners) {
  add_loop(region, 0, static_cast<tess::Index>(corners.size()),
           [&](tess::Index i) { return corners[i]; });
}

void add_outline(Edges& region, const tess::Tessellation& outline, std::span<const Vec3d> points) {
  region.reserve(outline.indices.size());
  tess::Index first = 0;
  for (const tess::Run& run : outline.runs) {
    add_loop(region, std::exchange(first, run.end), run.end, [&](tess::Index i) {
      const tess::Index index = outline.indices[i];
      const Vec3d& point =
          index < points.size() ? points[index] : outline.crossings[index - points.size()].position;
      return Vec2f{static_cast<float>(point.x), static_cast<float>(point.y)};
    });
  }
}

// Beside a corner that is very far off, rounding would swamp all distances within the domain.
void cut_off_far_corners(Polygons& polygons, Box near) {
  for (Interval& span : near)
    span = {span.low - 64 * span.length(), span.high + 64 * span.length()};
  const auto is_near = [u = near[along_u], v = near[along_v]](Vec2f point) {
    return point.x >= u.low && point.x <= u.high && point.y >= v.low && point.y <= v.high;
  };
  if (std::ranges::all_of(polygons.points, is_near)) return;

  Edges region;
  polygons.for_each([&](std::span<const Vec2f> corners) { add_polygon(region, corners); });
  clip(region, near);
  polygons.points.clear();
  polygons.ends.clear();
  Loops(region).for_each([&](std::span<const Edge> loop) {
    for (const Edge& edge : loop) polygons.points.push_back(edge.from);
    polygons.end_polygon();
  });
}

// Sound loops wind once round what they keep and not at all round the rest, so that their signed
// area is the kept area.
Error check_winding(const Polygons& given, double kept_area, bool cross, const Box& domain) {
  Edges region;
  double signed_area = 0;
  given.for_each([&](std::span<const Vec2f> corners) {
    region.clear();
    add_polygon(region, corners);
    clip(region, domain);
    signed_area += area(region);
  });
  const double excess = std::abs(signed_area - kept_area);
  const auto [u, v] = domain;
  const double rounding =
      16 * (double{u.resolution()} * v.length() + double{v.resolution()} * u.length());
  if (!cross) return excess > rounding ? Error::misoriented_trims : Error::none;
  return excess > rounding + tolerated_overlap * kept_area ? Error::crossing_trims : Error::none;
}

// Has the tessellator outline what the loops wind round.
Error untangle(const Polygons& given, const Box& domain, Edges& kept) {
  Buffer<Vec3d, 1> corners;
  Vec3d* corner = corners.extend(given.points.size());
  for (const Vec2f point : given.points) *corner++ = {point.x, point.y, 0};
  tess::Tessellator tessellator;
  if (tessellator.tessellate({corners, given.ends, tess::WindingRule::positive, {0, 0, 1}},
                             tess::Output::boundary) != tess::Status::ok)
    return Error::crossing_trims;
  add_outline(kept, tessellator.result(), corners);
  clip(kept, domain);
  return check_winding(given, area(kept), !tessellator.result().crossings.empty(), domain);
}

}  // namespace

Error apply_trims(Shape& shape, const Patches& patches, float spacing, Edges& kept) {
  Polygons traced;
  Tracer tracer(traced, spacing);
  for_each_slice(shape.trims, shape.loop_ends, [&](auto loop) { tracer.trace(loop); });
  const auto finite = [](Vec2f point) { return std::isfinite(point.x) && std::isfinite(point.y); };
  if (tracer.has_gap() || !std::ranges::all_of(traced.points, finite))
    return Error::unconnected_trims;

  const Box domain = patches.domain();
  cut_off_far_corners(traced, domain);
  Polygons given;
  snap(traced, patches, given);

  if (!are_plain(given)) return untangle(given, domain, kept);
  given.for_each([&](std::span<const Vec2f> corners) { add_polygon(kept, corners); });
  clip(kept, domain);
  return Error::none;
}

}  // namespace glung::nurbs
