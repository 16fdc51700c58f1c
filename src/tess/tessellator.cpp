#include "tess/tessellator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "base/invariant.hpp"
#include "tess/audit.hpp"
#include "tess/perturbation.hpp"
#include "tess/plane.hpp"
#include "tess/primitives.hpp"
#include "tess/sweep.hpp"

namespace glung::tess {

// The general method. The first attempt is made as Mesa makes it, and nearly always stands.
class Tessellator::Workspace {
 public:
  // With a constructor of its own, make_unique does not fill the 40 kB of buffers with zeros.
  Workspace() : sweep_(mesh_) {}

  Status tessellate(const Polygon& polygon, Output output, Tessellation& result) {
    const Plane plane(polygon);
    if (!plane.is_valid()) return Status::bad_coordinate;
    const Task task{polygon, plane, output};
    const Outcome outcome = attempt(task, 0);
    if (outcome == Outcome::too_large) return Status::too_large;
    const bool mesa_crosses = !sweep_.crossings().empty();
    if (outcome != Outcome::sound && !try_again(task, outcome)) return Status::unresolved;

    if (mesh_.is_large()) mesh_.release_edges();
    if (!sweep_.crossings().empty()) plane.locate(sweep_.crossings(), points());
    if (output == Output::primitives) primitives_.group(triangles_);
    if (output == Output::flagged_triangles) primitives_.list(triangles_);
    result = current_result(output == Output::triangles);
    result.crossings_are_corrections = !mesa_crosses;
    return Status::ok;
  }

 private:
  struct Task {
    const Polygon& polygon;
    const Plane& plane;
    Output output;
  };
  enum class Outcome {
    sound,     // the result passed the audit
    doubtful,  // there is a result, but rounding may have spoilt it
    tangled,   // there is none
    too_large,
  };

  // Sweeps the polygon under the perturbation of that number, and goes as far as the triangles or
  // the outline.
  Outcome attempt(const Task& task, int number) try {
    const Polygon& polygon = task.polygon;
    const bool outlines = task.output == Output::boundary;
    const auto projected = mesh_.reset(static_cast<Index>(polygon.points.size()), outlines);
    box_ = task.plane.project(projected);
    const Box box = number == 0 ? box_ : Perturbation(number, box_).apply(projected);
    sweep_.run(polygon.contour_ends, polygon.rule, box,
               number == 0 ? crossing_by_axes : crossing_along_edge);
    if (mesh_.is_large()) sweep_.release();

    // The two checks that walk the whole result can only fail after a repair.
    const bool repaired = sweep_.made_repairs();
    const double negligible = negligible_area(box);
    bool is_sound = sweep_.largest_bend() <= negligible && (!repaired || windings_agree(mesh_));
    if (outlines) {
      primitives_.outline(mesh_, polygon.rule);
    } else {
      triangles_.build(mesh_, polygon.rule, task.output != Output::triangles);
      if (repaired) is_sound &= all_anticlockwise(triangles_.indices(), points(), negligible);
    }
    return is_sound ? Outcome::sound : Outcome::doubtful;
  } catch (const Tangled&) {
    return Outcome::tangled;
  } catch (const TooManyCrossings&) {
    return Outcome::too_large;
  }

  // Looks for a perturbation that gives a sound result. If Mesa's result turns out to cover the
  // same, Mesa's stands. If none will do, a doubtful result is better than no picture, and Mesa's
  // comes first. Returns false if every attempt ended in a tangle.
  bool try_again(const Task& task, Outcome first_outcome) {
    const auto measure = [&](const Perturbation& perturbation) {
      return perturbation.measure(current_result(task.output != Output::boundary), points());
    };
    const bool must_not_cross = !task.polygon.can_combine && sweep_.crossings().empty();
    std::optional<Perturbation::Moments> mesas;
    std::optional<int> fallback;
    if (first_outcome == Outcome::doubtful) {
      mesas = measure(Perturbation(0, box_));
      fallback = 0;
    }
    for (int number = 1; number < Perturbation::count; ++number) {
      const Outcome outcome = attempt(task, number);
      if (outcome == Outcome::too_large) break;
      if (outcome == Outcome::sound && (!must_not_cross || sweep_.crossings().empty())) {
        const Perturbation perturbation(number, box_);
        const std::size_t edges = mesh_.half_edge_count() / 2;
        if (mesas && perturbation.confirms(measure(perturbation), *mesas, edges)) attempt(task, 0);
        return true;
      }
      if (outcome != Outcome::tangled && !fallback) fallback = number;
    }
    if (fallback) attempt(task, *fallback);
    return fallback.has_value();
  }

  Tessellation current_result(bool as_plain_triangles) {
    Tessellation result{primitives_.indices(), primitives_.runs(), primitives_.edge_flags(),
                        sweep_.crossings(), sweep_.merges()};
    if (as_plain_triangles) {
      run_ = {Primitive::triangles, 3 * triangles_.count()};
      result.indices = triangles_.indices();
      result.runs = {&run_, run_.end == 0 ? 0U : 1U};
      result.edge_flags = {};
    }
    return result;
  }

  // The polygon's points and then the crossings, as the latest attempt saw them.
  [[nodiscard]] std::span<const Point> points() const {
    return mesh_.points().subspan(Mesh::first_point);
  }

  Mesh mesh_;
  Sweep sweep_;
  Triangles triangles_;
  Primitives primitives_;
  Box box_{};  // around the projected points, before any perturbation
  Run run_{};
};

Tessellator::Tessellator() = default;
Tessellator::~Tessellator() = default;

Status Tessellator::sweep(const Polygon& polygon, Output output) {
  if (polygon.points.size() > max_points) return Status::too_large;
  if (!workspace_) workspace_ = std::make_unique<Workspace>();
  const Status status = workspace_->tessellate(polygon, output, result_);
  GLU_NG_ASSERT(std::ranges::all_of(result_.indices, [&](Index index) {
    return index < polygon.points.size() + result_.crossings.size();
  }));
  return status;
}

// Under the odd rule, a contour that is traced twice encloses nothing, or only slivers. But Mesa's
// fan shows its shape, and a correction must not take that picture away.
Status Tessellator::correct_fan(const Polygon& polygon, Output output) {
  if (polygon.rule == WindingRule::odd && sweep(polygon, Output::boundary) == Status::ok &&
      cancels_itself(polygon, std::exchange(result_, {}))) {
    Polygon as_mesa = polygon;
    as_mesa.can_combine = false;
    return tessellate(as_mesa, output);
  }
  const Status status = sweep(polygon, output);
  result_.crossings_are_corrections = true;
  return status;
}

// Edge flags rule out Mesa's fan, so it sweeps even a lone triangle. That comes out anticlockwise
// from its rightmost corner. Returns false if it is so flat that rounding may have a say.
bool Tessellator::write_triangle(const Polygon& polygon) {
  const Plane plane(polygon);
  if (polygon.contour_ends.size() != 1 || !plane.is_valid()) return false;
  std::array<Point, 3> corners;
  const Point extent = plane.project(corners).extent();
  const double area = doubled_area(corners[0], corners[1], corners[2]);
  if (std::abs(area) <= std::max(1e-8 * extent.x() * extent.y(), 1e-200)) return false;
  if (!is_inside(polygon.rule, area > 0 ? 1 : -1)) return true;

  static constexpr std::array<Index, 5> forwards{0, 1, 2, 0, 1};
  static constexpr std::array<Index, 5> backwards{2, 1, 0, 2, 1};
  static constexpr std::array on_border{true, true, true};
  static constexpr Run run{Primitive::triangles, 3};
  Index rightmost = precedes(corners[0], corners[1]) ? 1 : 0;
  rightmost = precedes(corners[rightmost], corners[2]) ? 2 : rightmost;
  const Index* const first = area > 0 ? &forwards[rightmost] : &backwards[2 - rightmost];
  result_ = {{first, 3}, {&run, 1}, on_border};
  return true;
}

std::span<const Index> Tessellator::list_fan(Index count, bool is_forward, bool as_triangles) {
  const auto rim = [&](Index k) { return is_forward ? k : count - k; };
  fan_indices_.resize(as_triangles ? 3 * (count - 2) : count);
  Index* out = fan_indices_.data();
  *out++ = 0;
  for (Index k = 1; k < count; ++k) {
    if (as_triangles && k > 2) {
      *out++ = 0;
      *out++ = rim(k - 1);
    }
    *out++ = rim(k);
  }
  return fan_indices_;
}

}  // namespace glung::tess
