#include "nurbs/trims.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nurbs/evaluator.hpp"
#include "nurbs/limits.hpp"
#include "nurbs/snap.hpp"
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

int segment_count(const Net& net, bool rational, float spacing) {
  const int degree = net.order[along_u] - 1;
  Point low = net.at(0, 0);
  Point high = low;
  Vec2f leg{};
  float longest_leg = 0;
  for (int i = 1; i <= degree; ++i) {
    for (const Axis axis : axes) {
      low[axis] = std::min(low[axis], net.at(i, 0)[axis]);
      high[axis] = std::max(high[axis], net.at(i, 0)[axis]);
    }
    leg = trim_point(net.at(i, 0), rational) - trim_point(net.at(i - 1, 0), rational);
    longest_leg = std::max(longest_leg, std::sqrt(leg.x * leg.x + leg.y * leg.y));
  }
  if (degree <= 1) return 1 + whole_segments(std::max(std::abs(leg.x), std::abs(leg.y)) / spacing);
  const float extent = std::max(high[0] - low[0], high[1] - low[1]);
  const float speed = std::max(1.0f, static_cast<float>(degree) * longest_leg);
  return std::max(1, whole_segments(extent / (spacing / speed)));
}

// Turns loops into polygons.
class Tracer : public Polygons {
 public:
  explicit Tracer(float spacing) : spacing_(spacing) {}

  void trace(TrimLoop& loop) {
    start_ = points.size();
    for (auto& curve : loop) std::visit([&](auto& part) { add(part); }, curve);
    if (points.size() == start_) return;
    const bool closed = points.size() > start_ + 1 && coincide(points[start_], points.back());
    if (closed) points.pop_back();
    if (!closed && (after_spline_ || std::holds_alternative<Spline>(loop.front()))) has_gap = true;
    ends.push_back(static_cast<tess::Index>(points.size()));
  }

  bool has_gap = false;  // next to a spline; between polylines a gap is one more edge

 private:
  // The first point of a curve, or any point of a polyline.
  void move_to(Vec2f point, bool spline) {
    const bool first = points.size() == start_;
    if (first || !coincide(points.back(), point)) {
      has_gap |= !first && (spline || after_spline_);
      points.push_back(point);
    }
    after_spline_ = spline;
  }

  void add(const Polyline& polyline) {
    require_at_most(static_cast<double>(points.size() + polyline.size()), max_line_vertices);
    for (const Vec2f point : polyline) move_to(point, false);
  }

  void add(Spline& spline) {
    bool rational = spline.type.size == 3 && spline.type.attribute == Attribute::none;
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
      require_at_most(static_cast<double>(points.size()) + segments, max_line_vertices);
      const Interval range = spans.box({span, 0})[along_u];
      const auto samples = evaluator.along_curve(span, Grid(range.low, range.high, segments));
      move_to(trim_point(samples.front().texcoord, rational), true);
      for (const Vertex& sample : samples.subspan(1))
        points.push_back(trim_point(sample.texcoord, rational));
    }
  }

  float spacing_;
  std::size_t start_ = 0;
  bool after_spline_ = false;
};

// One step of Sutherland and Hodgman's clipping: keeps what is on the side of `limit` to which
// `sign` points. Unlike a region's cut(), it keeps each loop in order, as snapping needs.
void cut_off(Polygons& polygons, Axis axis, float limit, float sign) {
  const auto depth = [&](Vec2f point) { return sign * (double{coordinate(point, axis)} - limit); };
  if (std::ranges::all_of(polygons.points, [&](Vec2f point) { return depth(point) >= 0; })) return;

  std::vector<Vec2f> kept;
  tess::Index first = 0;
  for (tess::Index& end : polygons.ends) {
    for (tess::Index i = first; i < end; ++i) {
      Vec2f a = polygons.points[i];
      Vec2f b = polygons.points[i + 1 == end ? first : i + 1];
      if (depth(a) >= 0) kept.push_back(a);
      if ((depth(a) >= 0) == (depth(b) >= 0)) continue;
      // Measured from the nearer end, the point keeps that end's precision.
      if (std::abs(depth(b)) < std::abs(depth(a))) std::swap(a, b);
      const double share = depth(a) / (depth(a) - depth(b));
      const double from = coordinate(a, other(axis));
      const double to = coordinate(b, other(axis));
      kept.push_back(point_on(axis, limit, static_cast<float>(from + (to - from) * share)));
    }
    first = std::exchange(end, static_cast<tess::Index>(kept.size()));
  }
  polygons.points = std::move(kept);
}

// Beside a corner that is very far off, rounding would swamp all distances within the domain.
void cut_off_far_corners(Polygons& polygons, const Box& domain) {
  for (const Axis axis : axes) {
    const float margin = 64 * domain[axis].length();
    cut_off(polygons, axis, domain[axis].low - margin, 1);
    cut_off(polygons, axis, domain[axis].high + margin, -1);
  }
}

// Appends the edges of a loop whose corners are corner(first) to corner(end - 1). Spikes of no
// width are left out: the tessellator keeps them, even where they cross other edges.
template <class Corner>
void add_loop(Region& region, tess::Index first, tess::Index end, Corner corner) {
  const std::size_t start = region.size();
  for (tess::Index i = first; i < end; ++i) {
    const Edge edge{corner(i), corner(i + 1 == end ? first : i + 1)};
    if (region.size() > start && region.back().from == edge.to) {
      region.pop_back();
    } else if (edge.from != edge.to) {
      region.push_back(edge);
    }
  }
  // A spike may also point to where the loop begins.
  auto kept = region.begin() + static_cast<std::ptrdiff_t>(start);
  for (; region.end() - kept > 1 && region.back().from == kept->to; ++kept) region.pop_back();
  region.erase(region.begin() + static_cast<std::ptrdiff_t>(start), kept);
}

Region border(const tess::Tessellation& outline, std::span<const Vec3d> points) {
  Region region;
  region.reserve(outline.indices.size());
  tess::Index first = 0;
  for (const tess::Run& run : outline.runs) {
    add_loop(region, std::exchange(first, run.end), run.end, [&](tess::Index i) {
      const tess::Index index = outline.indices[i];
      const Vec3d point =
          index < points.size() ? points[index] : outline.crossings[index - points.size()].position;
      return Vec2f{static_cast<float>(point.x), static_cast<float>(point.y)};
    });
  }
  return region;
}

}  // namespace

Trimmed apply_trims(std::span<TrimLoop> loops, const Patches& patches, float spacing) {
  Tracer tracer(spacing);
  for (TrimLoop& loop : loops) tracer.trace(loop);
  const auto finite = [](Vec2f point) { return std::isfinite(point.x) && std::isfinite(point.y); };
  if (tracer.has_gap || !std::ranges::all_of(tracer.points, finite))
    return {Error::unconnected_trims};

  const Box domain = patches.domain();
  cut_off_far_corners(tracer, domain);
  snap(tracer, patches);

  std::vector<Vec3d> corners;
  corners.reserve(tracer.points.size());
  for (const Vec2f point : tracer.points) corners.push_back({point.x, point.y, 0});
  tess::Tessellator tessellator;
  if (tessellator.tessellate({corners, tracer.ends, tess::WindingRule::positive, {0, 0, 1}},
                             tess::Output::boundary) != tess::Status::ok)
    return {Error::crossing_trims};
  Region kept = clip(border(tessellator.result(), corners), domain);

  // Sound loops wind once round what they keep and not at all round the rest, so that their signed
  // area is the kept area.
  Region given;
  given.reserve(tracer.points.size());
  tess::Index first = 0;
  for (const tess::Index end : tracer.ends)
    add_loop(given, std::exchange(first, end), end,
             [&](tess::Index i) { return tracer.points[i]; });
  const double kept_area = area(kept);
  const double excess = std::abs(area(clip(std::move(given), domain)) - kept_area);
  const double rounding = 16 * (double{resolution(domain[along_u])} * domain[along_v].length() +
                                double{resolution(domain[along_v])} * domain[along_u].length());
  if (tessellator.result().crossings.empty()) {
    if (excess > rounding) return {Error::misoriented_trims};
  } else if (excess > rounding + tolerated_overlap * kept_area) {
    return {Error::crossing_trims};
  }
  return {Error::none, std::move(kept)};
}

}  // namespace glung::nurbs
