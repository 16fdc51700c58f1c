#include "triangulate/triangulator.hpp"

#include "tess/bounds.hpp"
#include "triangulate/chain_sweep.hpp"
#include "triangulate/ears.hpp"
#include "triangulate/survey.hpp"

namespace glung::triangulate {
namespace {

// Beyond this, few contours are convex, and the sweep is quick on those.
constexpr std::size_t max_surveyed = 100;

// Maps repeat a contour's first point at its end.
std::span<const Point> without_repeat(std::span<const Point> contour) {
  return contour.size() > 3 && contour.back() == contour[0] ? contour.first(contour.size() - 1)
                                                            : contour;
}

void make_fan(std::size_t count, int winding, Corners& corners) {
  const std::size_t flip = winding < 0 ? 1 : 0;
  corners.resize(3 * (count - 2));
  Index* out = corners.data();
  for (Index k = 1; k + 1 < count; ++k, out += 3) {
    out[0] = 0;
    out[1 + flip] = k;
    out[2 - flip] = k + 1;
  }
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
  EarOutcome outcome = EarOutcome::doubtful;
  const auto first = without_repeat(points.first(contour_ends[0]));
  if (contour_ends.size() == 1 && first.size() <= max_surveyed) {
    const Survey survey(first);
    if (!survey.is_in_range()) return Method::general;
    if (survey.is_fan) {
      make_fan(first.size(), survey.winding(), corners_);
    } else if (first.size() <= max_ear_points) {
      outcome = cut_ears(first, survey.box.extent(), survey.winding(), corners_);
    }
    // Only the triangles prove how the contour winds, so they are made under any rule.
    if (!is_inside(rule, survey.winding())) corners_.clear();
    if (survey.is_fan) return Method::fan;
  } else if (contour_ends.size() == 2) {
    const auto second = without_repeat(points.subspan(contour_ends[0]));
    if (first.size() >= 3 && second.size() >= 3 &&
        first.size() + second.size() + 2 <= max_ear_points) {
      outcome = cut_ears_round_hole(first, second, rule, corners_);
    }
  }
  if (outcome == EarOutcome::done) return Method::ears;
  if (outcome == EarOutcome::crossed) return Method::general;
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
  const tess::Polygon polygon{in_space(input), input.contour_ends, input.rule, input.normal,
                              /*allow_fan=*/false};
  const tess::Status status = tessellator_.tessellate(polygon, tess::Output::triangles);
  return {status, method, tessellator_.result().indices, tessellator_.result().crossings};
}

}  // namespace glung::triangulate
