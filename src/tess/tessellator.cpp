#include "tess/tessellator.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "tess/audit.hpp"
#include "tess/plane.hpp"
#include "tess/primitives.hpp"
#include "tess/sweep.hpp"
#include "tess/view.hpp"

namespace glung::tess {

// The general method. The first attempt is made as Mesa makes it, and nearly always stands.
class Tessellator::Workspace {
 public:
  Status tessellate(const Polygon& polygon, Output output, Tessellation& result) try {
    const Plane plane(polygon);
    if (!plane.is_valid()) return Status::bad_coordinate;
    const Task task{polygon, plane, output};
    const Outcome outcome = attempt(task, 0);
    if (outcome != Outcome::sound && !try_other_views(task, outcome)) return Status::unresolved;
    if (mesh_.vertex_count() > max_kept_points) mesh_.release_edges();
    if (!sweep_.crossings().empty()) plane.locate(sweep_.crossings(), points());
    if (output == Output::primitives) primitives_.group(triangles_);
    if (output == Output::flagged_triangles) primitives_.list(triangles_);
    result = current_result(output == Output::triangles);
    return Status::ok;
  } catch (const TooManyCrossings&) {
    return Status::too_large;
  }

 private:
  struct Task {
    const Polygon& polygon;
    const Plane& plane;
    Output output;
  };
  enum class Outcome { sound, doubtful, derailed };

  // Goes as far as the triangles, or the outline.
  Outcome attempt(const Task& task, int view) try {
    const Polygon& polygon = task.polygon;
    const bool outlines = task.output == Output::boundary;
    const auto projected = mesh_.reset(static_cast<Index>(polygon.points.size()), outlines);
    box_ = task.plane.project(projected);
    const Box box = view == 0 ? box_ : View(view, box_).apply(projected);
    sweep_.run(polygon.contour_ends, polygon.rule, box,
               view == 0 ? crossing_by_axes : crossing_along_edge);
    if (mesh_.vertex_count() > max_kept_points) sweep_.release();

    const bool is_plain = !sweep_.made_repairs();
    bool is_sound =
        sweep_.largest_bend() <= negligible_area(box) && (is_plain || windings_agree(mesh_));
    if (outlines) {
      primitives_.outline(mesh_, polygon.rule);
    } else {
      triangles_.build(mesh_, polygon.rule, task.output != Output::triangles);
    }
    if (!is_plain && !outlines)
      is_sound &= all_anticlockwise(triangles_.indices(), points(), negligible_area(box));
    return is_sound ? Outcome::sound : Outcome::doubtful;
  } catch (const Derailed&) {
    return Outcome::derailed;
  }

  // Finds a sound result. If the first, which is Mesa's, turns out to cover the same, it stands.
  bool try_other_views(const Task& task, Outcome first_outcome) {
    const auto measure = [&](const View& view) {
      return view.measure(current_result(task.output != Output::boundary), points());
    };
    std::optional<View::Cover> first;
    if (first_outcome == Outcome::doubtful) first = measure(View(0, box_));
    for (int number = 1; number < View::count; ++number) {
      if (attempt(task, number) != Outcome::sound) continue;
      const View view(number, box_);
      if (first && view.confirms(measure(view), *first, mesh_.dart_count() / 2)) attempt(task, 0);
      return true;
    }
    return false;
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

  [[nodiscard]] std::span<const Point> points() const {
    return mesh_.points().subspan(Mesh::first_point);
  }

  Mesh mesh_;
  Sweep sweep_{mesh_};
  Triangles triangles_;
  Primitives primitives_;
  Box box_{};
  Run run_{};
};

void Tessellator::Delete::operator()(Workspace* workspace) const {
  delete workspace;
}

Status Tessellator::sweep(const Polygon& polygon, Output output) {
  if (polygon.points.size() > max_points) return Status::too_large;
  if (!workspace_) workspace_.reset(new Workspace);
  const Status status = workspace_->tessellate(polygon, output, result_);
  return status == Status::bad_coordinate ? sweep_without_strays(polygon, output) : status;
}

// A contour of one or two points encloses nothing, wherever it is. FTGL makes NaNs of those in
// common fonts, and Mesa draws the rest. They are moved onto the rest, so that indices stay.
Status Tessellator::sweep_without_strays(const Polygon& polygon, Output output) {
  std::vector<Index> strays;
  std::optional<Vec3d> anchor;
  Index start = 0;
  for (const Index end : polygon.contour_ends) {
    if (end - start > 2) anchor = polygon.points[start];
    for (Index index = start; index < end && end - start <= 2; ++index) {
      if (std::isnan(taxicab(polygon.points[index]))) strays.push_back(index);
    }
    start = end;
  }
  if (!anchor || strays.empty()) return Status::bad_coordinate;

  std::vector<Vec3d> points(polygon.points.begin(), polygon.points.end());
  for (const Index index : strays) points[index] = *anchor;
  return workspace_->tessellate({points, polygon.contour_ends, polygon.rule, polygon.normal},
                                output, result_);
}

void Tessellator::release() {
  result_ = {};
  workspace_.reset();
}

}  // namespace glung::tess
