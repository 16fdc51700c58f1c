#include "nurbs/trim/trims.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/slices.hpp"
#include "nurbs/limits.hpp"
#include "nurbs/trim/plain_loops.hpp"
#include "nurbs/trim/snap.hpp"
#include "tess/tessellator.hpp"

namespace glung::nurbs {
namespace {

// Trims that touch come to overlap a little once they are sampled. Up to this share of the kept
// area, that is mended and not reported.
constexpr double tolerated_overlap = 0.01;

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
  for (Interval& span : near) span = span.widened(64);
  const auto is_near = [&](Vec2f point) { return contains(near, point); };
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

struct Verdict {
  Error error = Error::none;
  double stray_area = 0;  // that is wound round twice, or backwards
};

// Sound loops wind once round what they keep and not at all round the rest, so that their signed
// area is the kept area.
Verdict check_winding(const Polygons& given, double kept_area, bool cross, const Box& domain) {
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
  if (excess <= rounding + (cross ? tolerated_overlap * kept_area : 0)) return {};
  return {cross ? Error::crossing_trims : Error::misoriented_trims, excess};
}

void add_as_they_are(const Polygons& given, const Box& domain, Edges& kept) {
  given.for_each([&](std::span<const Vec2f> corners) { add_polygon(kept, corners); });
  clip(kept, domain);
}

// Has the tessellator outline what the loops wind round.
Verdict untangle(const Polygons& given, const Box& domain, Edges& kept) {
  PooledBuffer<Vec3d, 1> corners;
  Vec3d* corner = corners.extend(given.points.size());
  for (const Vec2f point : given.points) *corner++ = {point.x, point.y, 0};
  tess::Tessellator tessellator;
  if (tessellator.tessellate({corners, given.ends, tess::WindingRule::positive, {0, 0, 1}},
                             tess::Output::boundary) != tess::Status::ok) {
    // The cuts cope with loops that cross, though some of the surface may then be drawn twice.
    add_as_they_are(given, domain, kept);
    return {Error::crossing_trims};
  }
  add_outline(kept, tessellator.result(), corners);
  clip(kept, domain);
  return check_winding(given, area(kept), !tessellator.result().crossings.empty(), domain);
}

Verdict find_region(const Tracer& tracer, const TrimSampling& sampling, float fineness,
                    const Patches& patches, Edges& kept) {
  kept.clear();
  Polygons traced;
  const Tracer::Faults faults = tracer.trace(sampling, fineness, traced);
  if (faults.has_gap) return {Error::unconnected_trims};
  const Box domain = patches.domain();
  cut_off_far_corners(traced, domain);
  Polygons given;
  snap(traced, patches, given);

  Verdict verdict;
  if (are_plain(given)) {
    add_as_they_are(given, domain, kept);
  } else {
    verdict = untangle(given, domain, kept);
  }
  return faults.has_bad_points ? Verdict{Error::unconnected_trims} : verdict;
}

}  // namespace

Error apply_trims(const Tracer& tracer, const TrimSampling& sampling, const Patches& patches,
                  Edges& kept) {
  const Verdict first = find_region(tracer, sampling, 1, patches, kept);
  if (first.stray_area == 0 || !tracer.has_curved_spans()) return first.error;

  // Curves that run close together may cross only as polygons. Finer samples then shrink the stray
  // area quickly, whereas that of a true fault stays.
  try {
    double stray_area = first.stray_area;
    for (const float fineness : {2.0f, 4.0f, 8.0f, 16.0f, 32.0f}) {
      const Verdict finer = find_region(tracer, sampling, fineness, patches, kept);
      if (finer.error == Error::none) return Error::none;
      if (fineness > 2 && finer.stray_area > 0.75 * stray_area) break;
      stray_area = finer.stray_area;
    }
  } catch (const LimitPassed&) {
    // The first samples will do.
  }
  return find_region(tracer, sampling, 1, patches, kept).error;
}

}  // namespace glung::nurbs
