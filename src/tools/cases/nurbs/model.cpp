#include "tools/cases/nurbs/model.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace glung::cases::nurbs {
namespace {

// Follows a script's properties and matrices.
class Settings {
 public:
  explicit Settings(const Nurbs::View& view_of_gl) : view_of_gl_(&view_of_gl) {}

  Sampling after(const Step& step) {
    if (step.entry == Entry::load_matrices && step.view) {
      loaded_ = &*step.view;
      resumes_auto_load_ = false;
    }
    if (step.entry == Entry::property) set(step.name, step.value);
    const Nurbs::View* const view = auto_loads_ ? view_of_gl_ : loaded_;
    static const Nurbs::View identity;
    sampling_.view = is_object_method(sampling_.method) ? nullptr : view;
    sampling_.culls_by = nullptr;
    if (culls_) sampling_.culls_by = view != nullptr ? view : &identity;
    return sampling_;
  }

 private:
  void set(unsigned name, float value) {
    if (name == GLU_SAMPLING_METHOD) sampling_.method = value;
    if (name == GLU_SAMPLING_TOLERANCE) sampling_.path_length = value;
    if (name == GLU_PARAMETRIC_TOLERANCE) sampling_.parametric_error = value;
    if (name == GLU_U_STEP) sampling_.steps.x = value;
    if (name == GLU_V_STEP) sampling_.steps.y = value;
    if (name == GLU_DISPLAY_MODE) sampling_.outlines_patches = value == GLU_OUTLINE_PATCH;
    if (name == GLU_CULLING) culls_ = value != 0;
    if (name == GLU_AUTO_LOAD_MATRIX) {
      auto_loads_ = value != 0;
      resumes_auto_load_ = false;
    }
    if (name != GLU_SAMPLING_METHOD) return;
    if (is_object_method(value)) resumes_auto_load_ |= std::exchange(auto_loads_, false);
    if (!is_object_method(value)) auto_loads_ |= std::exchange(resumes_auto_load_, false);
  }

  Sampling sampling_;
  const Nurbs::View* view_of_gl_;
  const Nurbs::View* loaded_ = nullptr;
  bool auto_loads_ = true;
  bool resumes_auto_load_ = false;  // once the object method that turned it off is left
  bool culls_ = false;
};

}  // namespace

Coordinates in_clip_space(const Nurbs::View& view, Coordinates point) {
  for (const auto& matrix : {view.modelview, view.projection}) {
    const Coordinates before = std::exchange(point, {});
    for (std::size_t i = 0; i < matrix.size(); ++i) point[i % 4] += matrix[i] * before[i / 4];
  }
  return point;
}

// Pixels count from the middle of the viewport.
Vec3d Sampling::measured(const Coordinates& point, Vec2d at) const {
  if (counts_steps()) return {at.x * steps.x, at.y * steps.y, 0};
  if (view == nullptr) return Vec3d{point[0], point[1], point[2]} / point[3];
  const auto [x, y, z, w] = in_clip_space(*view, point);
  return Vec3d{x * view->viewport[2], y * view->viewport[3], 0} / (2 * w);
}

Shape Shape::in_model() const {
  Shape copy = *this;
  copy.sampling.method = GLU_OBJECT_PARAMETRIC_ERROR;
  copy.sampling.view = nullptr;
  return copy;
}

Box Shape::domain() const {
  const auto [u0, u1] = nurbs::domain(maps[position]->u);
  const auto [v0, v1] = is_surface ? nurbs::domain(maps[position]->v) : std::array{0.0, 0.0};
  return {{u0, v0}, {u1, v1}};
}

std::vector<double> Shape::breaks(Nurbs::Direction Step::*along) const {
  const auto [low, high] = nurbs::domain(maps[position]->*along);
  std::set<double> knots;
  for (const Step* map : maps) {
    if (map == nullptr) continue;
    for (const double knot : (map->*along).knots) knots.insert(std::clamp(knot, low, high));
  }
  return {knots.begin(), knots.end()};
}

Vec2d Shape::grain() const {
  const auto along = [](double low, double high) {
    return low == high ? 1 : std::max({2e-5 * (high - low), 2e-6 * high, -2e-6 * low});
  };
  const auto [low, high] = domain();
  return {along(low.x, high.x), along(low.y, high.y)};
}

Vec3d Shape::in_grains(Vec2d at) const {
  const Vec2d size = grain();
  return {at.x / size.x, at.y / size.y, 0};
}

bool Shape::may_be_culled(Vec2d at) const {
  if (sampling.culls_by == nullptr) return false;
  const auto [x, y, z, w] = in_clip_space(*sampling.culls_by, value_at(*maps[position], at));
  return magnitude({x, y, z}) > std::abs(w);
}

std::vector<Shape> shapes_of(const Nurbs::Job& job) {
  struct Open {
    Shape shape;
    bool begun = false;
  };
  Open curve;
  Open surface;
  bool in_trim = false;
  Settings settings(job.view);
  std::vector<Shape> shapes;
  for (const Step& step : job.steps) {
    if (step.entry > Entry::surface)
      in_trim = step.entry == Entry::begin_trim || step.entry == Entry::polyline;
    surface.shape.is_trimmed |= step.entry == Entry::begin_trim;
    Open& open = step.entry < Entry::begin_surface && !in_trim ? curve : surface;
    const Attribute attribute = attribute_of(step.name);
    const bool adds_map = step.entry == Entry::surface || (step.entry == Entry::curve && !in_trim);
    if (adds_map && attribute != attribute_count && is_spline(step) &&
        open.shape.maps[attribute] == nullptr)
      open.shape.maps[attribute] = &step;

    open.shape.is_surface = &open == &surface;
    open.shape.steps = {open.shape.steps.empty() ? &step : open.shape.steps.data(), &step + 1};
    open.shape.sampling = settings.after(step);
    shapes.push_back(open.shape);
    const bool begins = step.entry == (&open == &curve ? Entry::begin_curve : Entry::begin_surface);
    const bool ends = step.entry == (&open == &curve ? Entry::end_curve : Entry::end_surface);
    if (begins || ends || (adds_map && !open.begun)) open = {{}, begins};
  }
  return shapes;
}

bool outlasts_in_mesa(float method, float next) {
  if (method == GLU_DOMAIN_DISTANCE) return next != method;
  return is_object_method(method) && (next == GLU_PATH_LENGTH || next == GLU_PARAMETRIC_ERROR);
}

std::optional<Nurbs::Job> control_for(const Nurbs::Job& job) {
  Nurbs::Job control{job.steps, job.view};
  bool changed = false;
  const std::vector<Shape> shapes = shapes_of(job);
  std::vector<Step*> methods;
  for (std::size_t i = 0; i < job.steps.size(); ++i) {
    Step& step = control.steps[i];
    if (step.entry == Entry::property && step.name == GLU_SAMPLING_METHOD) {
      for (Step* earlier : methods) {
        if (!outlasts_in_mesa(earlier->value, step.value)) continue;
        earlier->value = GLU_PATH_LENGTH;
        changed = true;
      }
      methods.push_back(&step);
    }
    if (step.entry != Entry::end_curve && step.entry != Entry::end_surface) continue;
    for (const Step* map : shapes[i].maps) {
      for (const Step* other : shapes[i].maps) {
        if (map == nullptr || other == nullptr || map == other) continue;
        changed |= adopt_breaks(control.steps[map - job.steps.data()], *other);
      }
    }
  }
  return changed ? std::optional(std::move(control)) : std::nullopt;
}

}  // namespace glung::cases::nurbs
