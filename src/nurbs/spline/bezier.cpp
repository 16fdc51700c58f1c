#include "nurbs/spline/bezier.hpp"

#include <algorithm>
#include <utility>

#include "base/invariant.hpp"
#include "nurbs/limits.hpp"
#include "nurbs/spline/knots.hpp"

namespace glung::nurbs {
namespace {

// A grid of points, seen as parallel curves along one axis.
struct Curves {
  Curves(Point* grid, std::array<std::size_t, 2> counts, Axis axis)
      : first(grid),
        count(counts[other(axis)]),
        point_stride(axis == along_u ? counts[along_v] : 1),
        curve_stride(axis == along_u ? 1 : counts[along_v]) {}

  [[nodiscard]] Point& at(std::size_t curve, std::size_t index) const {
    return first[curve * curve_stride + index * point_stride];
  }

  Point* first;
  std::size_t count, point_stride, curve_stride;
};

// Inserts each break as a knot until it is there `degree` times. The span above it is then in
// Bézier form, and is written to `out`, which is the place of the first span; the others follow it.
// Working from the last span to the first gives Mesa's rounding. Overwrites the knots and `in`.
// For one curve it is much quicker without the inner loops.
template <bool is_one_curve>
void decompose(KnotVector& basis, std::span<const float> breaks, Curves in, Curves out) {
  const std::span<float> knots = basis.knots;
  const std::size_t count = is_one_curve ? 1 : in.count;
  const auto degree = static_cast<std::size_t>(basis.order - 1);
  const std::size_t span_size = (degree + 1) * count;
  std::size_t last = knots.size() - 1;  // the last knot that is not above the break
  for (std::size_t span = breaks.size(); span-- > 0;) {
    const float knot = breaks[span];
    while (knots[last] > knot) --last;
    std::size_t copies = 0;
    while (copies <= degree && knots[last - copies] == knot) ++copies;
    GLU_NG_ASSERT(last >= degree);
    const std::size_t missing = degree - std::min(copies, degree);

    const auto keep = [&](std::size_t from, std::size_t to) {
      if (span + 1 == breaks.size()) return;
      for (std::size_t curve = 0; curve < count; ++curve)
        (&out.at(curve, to))[span * span_size] = in.at(curve, from);
    };
    for (std::size_t i = missing; i <= degree; ++i) keep(last - degree + i, i);
    for (std::size_t level = 1; level <= missing; ++level) {
      for (std::size_t i = last - copies; i >= last - degree + level; --i) {
        const float share = (knot - knots[i]) / (knots[i + degree - level + 1] - knots[i]);
        for (std::size_t curve = 0; curve < count; ++curve)
          simd::store(&in.at(curve, i), mix(in.at(curve, i - 1), in.at(curve, i), share));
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

}  // namespace

Patches::Patches(std::span<Spline> maps) {
  for (const Axis axis : axes) {
    if (maps.front().basis[axis].knots.empty()) continue;
    breaks_[axis] = merge_knots(maps, axis);
    if (breaks_[axis].size() < 2) return;
  }
  for (Spline& map : maps) maps_.push_back(to_bezier(map));
}

BezierMap Patches::to_bezier(Spline& spline) const {
  const auto& [u, v] = spline.basis;
  std::array counts{u.point_count(), v.point_count()};
  PooledVector<Point> points = std::move(spline.points);
  for (const Axis axis : axes) {
    KnotVector& basis = spline.basis[axis];
    if (basis.knots.empty() || (count(axis) == 1 && is_bezier(basis, breaks_[axis]))) continue;
    const Curves in(points.data(), counts, axis);
    require_at_most(static_cast<double>(count(axis)) * basis.order * static_cast<double>(in.count),
                    max_control_points);
    PooledVector<Point> out(count(axis) * basis.order * in.count);
    counts[axis] = basis.order;
    const auto insert_knots = in.count == 1 ? decompose<true> : decompose<false>;
    insert_knots(basis, breaks_[axis], in, Curves(out.data(), counts, axis));
    points = std::move(out);
    counts[axis] *= count(axis);
  }
  return {spline.type, {u.order, v.order}, count(along_u), std::move(points)};
}

const BezierMap* Patches::find(Attribute attribute) const {
  const auto found = std::ranges::find_if(
      maps_, [&](const BezierMap& map) { return map.type.attribute == attribute; });
  return found == maps_.end() ? nullptr : &*found;
}

}  // namespace glung::nurbs
