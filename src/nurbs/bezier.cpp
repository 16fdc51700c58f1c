#include "nurbs/bezier.hpp"

#include <algorithm>
#include <utility>

#include "nurbs/knots.hpp"
#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// A grid of points, seen as parallel curves along one axis.
struct Curves {
  Curves(std::span<Point> grid, std::array<std::size_t, 2> counts, Axis axis)
      : points(grid),
        count(counts[other(axis)]),
        point_stride(axis == along_u ? counts[along_v] : 1),
        curve_stride(axis == along_u ? 1 : counts[along_v]) {}

  [[nodiscard]] Point& at(std::size_t curve, std::size_t index) const {
    return points[curve * curve_stride + index * point_stride];
  }

  std::span<Point> points;
  std::size_t count, point_stride, curve_stride;
};

// Raises each break to full multiplicity, which leaves the span above it in Bézier form and the
// rest clamped there. Going from the top down gives Mesa's rounding. Overwrites `basis` and `in`.
void decompose(KnotVector& basis, std::span<const float> breaks, const Curves& in,
               const Curves& out) {
  std::vector<float>& knots = basis.knots;
  const auto degree = static_cast<std::size_t>(basis.order - 1);
  std::size_t last = knots.size() - 1;  // of the knots that are not above the break
  for (std::size_t span = breaks.size(); span-- > 0;) {
    const float knot = breaks[span];
    while (knots[last] > knot) --last;
    std::size_t copies = 0;
    while (copies <= degree && knots[last - copies] == knot) ++copies;
    const std::size_t missing = degree - std::min(copies, degree);

    const auto keep = [&](std::size_t from, std::size_t to) {
      if (span + 1 == breaks.size()) return;
      for (std::size_t curve = 0; curve < in.count; ++curve)
        out.at(curve, span * (degree + 1) + to) = in.at(curve, from);
    };
    for (std::size_t i = missing; i <= degree; ++i) keep(last - degree + i, i);
    for (std::size_t level = 1; level <= missing; ++level) {
      for (std::size_t i = last - copies; i >= last - degree + level; --i) {
        const float share = (knot - knots[i]) / (knots[i + degree - level + 1] - knots[i]);
        for (std::size_t curve = 0; curve < in.count; ++curve)
          in.at(curve, i) = mix(in.at(curve, i - 1), in.at(curve, i), share);
      }
      keep(last - copies, missing - level);
    }
    std::fill_n(knots.begin() + static_cast<std::ptrdiff_t>(last + 1), missing, knot);
  }
}

bool is_bezier(const KnotVector& basis, std::span<const float> ends) {
  return basis.point_count() == static_cast<std::size_t>(basis.order) &&
         basis.knots.front() == ends.front() && basis.knots.back() == ends.back();
}

BezierMap to_bezier(Spline& spline, const std::array<std::vector<float>, 2>& breaks) {
  std::array counts{spline.basis[along_u].point_count(), spline.basis[along_v].point_count()};
  std::vector<Point> points = std::move(spline.points);
  for (const Axis axis : axes) {
    KnotVector& basis = spline.basis[axis];
    if (basis.knots.empty()) continue;
    const Curves in(points, counts, axis);
    const std::size_t spans = breaks[axis].size() - 1;
    require_at_most(static_cast<double>(spans) * basis.order * static_cast<double>(in.count),
                    max_control_points);
    if (spans == 1 && is_bezier(basis, breaks[axis])) continue;
    counts[axis] = spans * basis.order;
    std::vector<Point> refined(counts[along_u] * counts[along_v]);
    decompose(basis, breaks[axis], in, Curves(refined, counts, axis));
    points = std::move(refined);
  }
  return {spline.type,
          {spline.basis[along_u].order, spline.basis[along_v].order},
          counts[along_v],
          std::move(points)};
}

}  // namespace

Patches::Patches(std::span<Spline> maps) {
  for (const Axis axis : axes) {
    if (maps.front().basis[axis].knots.empty()) continue;
    breaks_[axis] = merge_knots(maps, axis);
    if (breaks_[axis].size() < 2) return;
  }
  maps_.reserve(maps.size());
  for (Spline& map : maps) maps_.push_back(to_bezier(map, breaks_));
}

const BezierMap* Patches::find(Attribute attribute) const {
  const auto found = std::ranges::find_if(
      maps_, [&](const BezierMap& map) { return map.type.attribute == attribute; });
  return found == maps_.end() ? nullptr : &*found;
}

}  // namespace glung::nurbs
