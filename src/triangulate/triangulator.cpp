#include "triangulate/triangulator.hpp"

#include "tess/bounds.hpp"
#include "triangulate/chain_sweep.hpp"
#include "triangulate/ears.hpp"
#include "triangulate/fans.hpp"

namespace glung::triangulate {
namespace {

// Beyond this, few contours are convex, and the sweep is quick on those.
constexpr std::size_t max_surveyed = 100;

// Maps repeat a contour's first point at its end.
std::span<const Point> without_repeat(std::span<const Point> contour) {
  return contour.size() > 3 && contour.back() == contour[0] ? contour.first(contour.size() - 1)
                                                            : contour;
}

// Whether the rule fills what is between two contours and no more, if one is inside the other.
bool may_be_hole(const Survey& outside, const Survey& inside, WindingRule rule) {
  return outside.is_in_range() && inside.is_in_range() && is_inside(rule, outside.winding()) &&
         !is_inside(rule, outside.winding() + inside.winding()) &&
         !simd::any_lane((inside.box.low.xy <= outside.box.low.xy) |
                         (inside.box.high.xy >= outside.box.high.xy));
}

// This and the next two give `chains` if that way is still worth trying.
Method method_after(EarOutcome outcome) {
  if (outcome == EarOutcome::done) return Method::ears;
  return outcome == EarOutcome::crossed ? Method::general : Method::chains;
}

GLU_NG_INLINE Method try_contour(std::span<const Point> contour, WindingRule rule,
                                 Corners& corners) {
  if (contour.size() > max_surveyed) return Method::chains;
  if (contour.size() == 4 && is_inside(rule, split_quad(contour.first<4>(), corners)))
    return Method::fan;
  const Survey survey(contour);
  if (!survey.is_in_range()) return Method::general;
  const Method method =
      make_fan(survey, corners) ? Method::fan : method_after(cut_ears(survey, corners));
  // Only the triangles prove how the contour winds, so they are made under any rule.
  if (!is_inside(rule, survey.winding())) corners.clear();
  return method;
}

[[gnu::noinline]] Method try_with_hole(std::span<const Point> outer, std::span<const Point> hole,
                                       WindingRule rule, Corners& corners) {
  if (outer.size() < 3 || hole.size() < 3 || outer.size() + hole.size() > max_surveyed)
    return Method::chains;
  const Survey outside(outer);
  const Survey inside(hole);
  if (!may_be_hole(outside, inside, rule)) return Method::chains;
  if (make_band(outside, inside, corners)) return Method::band;
  return method_after(cut_ears(outside, inside, corners));
}

// The normal about which the contours' area is positive, or zero if rounding may have decided it.
Vec3d area_normal(std::span<const Vec3d> points, std::span<const Index> contour_ends) {
  Vec3d sum{};
  double size = 0;
  Index first = 0;
  for (const Index end : contour_ends) {
    Vec3d previous{};
    for (Index k = first + 1; k < end; ++k) {
      const Vec3d spoke = points[k] - points[first];
      sum = sum + cross(previous, spoke);
      size = std::max(size, dot(spoke, spoke));
      previous = spoke;
    }
    first = end;
  }
  return size > tess::tiny_size && magnitude(sum) > 1e-8 * size ? sum : Vec3d{};
}

}  // namespace

Triangulator::Triangulator() = default;
Triangulator::~Triangulator() = default;

std::span<const Vec3d> Triangulator::in_space(const Input& input) {
  const std::size_t count = input.contour_ends.back();
  const double* const from = input.coordinates;
  if (input.dimensions == 3) return {reinterpret_cast<const Vec3d*>(from), count};
  lifted_.resize(count);
  for (std::size_t k = 0; k < count; ++k) lifted_[k] = {from[2 * k], from[2 * k + 1], 0};
  return lifted_;
}

// Drops the coordinate in which the normal is largest, as the general sweep does, and looks from
// the side to which it points. The result is empty if there is no normal, or that coordinate is
// bad.
std::span<const Point> Triangulator::project(const Input& input) {
  const auto points = in_space(input);
  const Vec3d normal =
      tess::is_given(input.normal) ? input.normal : area_normal(points, input.contour_ends);
  if (normal == Vec3d{}) return {};
  const std::size_t axis = tess::major_axis(normal);
  const bool from_behind = normal.*tess::axes[axis] < 0;
  const auto x = tess::axes[(axis + 1) % 3];
  const auto y = tess::axes[(axis + 2) % 3];
  const Point mirror{1, from_behind ? -1.0 : 1.0};
  projected_.resize(points.size());
  Point* out = projected_.data();
  for (const Vec3d& point : points) {
    if (!(std::abs(point.*tess::axes[axis]) <= tess::max_coordinate)) return {};
    *out++ = Point{point.*x, point.*y} * mirror;
  }
  return projected_;
}

// Fills `corners_`, unless the method is the general one.
GLU_NG_INLINE Method Triangulator::try_quickly(std::span<const Point> points,
                                               std::span<const Index> contour_ends,
                                               WindingRule rule) {
  if (points.size() < 3) return Method::general;
  const auto first = without_repeat(points.first(contour_ends[0]));
  Method method = Method::chains;
  if (contour_ends.size() == 1) {
    method = try_contour(first, rule, corners_);
  } else if (contour_ends.size() == 2) {
    method = try_with_hole(first, without_repeat(points.subspan(contour_ends[0])), rule, corners_);
  }
  if (method != Method::chains) return method;
  if (!chain_sweep_) chain_sweep_ = std::make_unique<ChainSweep>();
  return chain_sweep_->run(points, contour_ends, rule, corners_) ? Method::chains : Method::general;
}

Result Triangulator::triangulate(const Input& input) {
  const bool is_plain = input.dimensions == 2 && input.normal == Vec3d{0, 0, 1};
  const auto points = is_plain ? std::span(reinterpret_cast<const Point*>(input.coordinates),
                                           input.contour_ends.back())
                               : project(input);
  const Method method = try_quickly(points, input.contour_ends, input.rule);
  if (method != Method::general) return {tess::Status::ok, method, corners_};
  // Mesa's fan is left out, since it keeps some of Mesa's pictures against the winding rule.
  const tess::Polygon polygon{.points = in_space(input),
                              .contour_ends = input.contour_ends,
                              .rule = input.rule,
                              .normal = input.normal,
                              .allow_fan = false,
                              .rounds_crossings = false};
  const tess::Status status = tessellator_.tessellate(polygon, tess::Output::triangles);
  return {status, method, tessellator_.result().indices, tessellator_.result().crossings};
}

}  // namespace glung::triangulate
