#include "tools/cases/nurbs/model.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

namespace glung::cases::nurbs {
namespace {

// Follows a script's properties and matrices.
class Settings {
 public:
  explicit Settings(const Nurbs::View& view_of_gl) : view_of_gl_(&view_of_gl) {}

  Sampling after(const Step& step) {
    if (step.entry == Entry::load_matrices && step.view) loaded_ = &*step.view;
    if (step.entry == Entry::property) set(step.name, step.value);
    const Nurbs::View* const view = auto_loads_ ? view_of_gl_ : loaded_;
    static const Nurbs::View identity;
    sampling_.view = in_object_space() ? nullptr : view;
    sampling_.culls_by = nullptr;
    if (culls_) sampling_.culls_by = view != nullptr ? view : &identity;
    return sampling_;
  }

 private:
  [[nodiscard]] bool in_object_space() const {
    return sampling_.method == GLU_OBJECT_PATH_LENGTH ||
           sampling_.method == GLU_OBJECT_PARAMETRIC_ERROR;
  }

  void set(unsigned name, float value) {
    if (name == GLU_SAMPLING_METHOD) sampling_.method = value;
    if (name == GLU_SAMPLING_TOLERANCE) sampling_.path_length = value;
    if (name == GLU_PARAMETRIC_TOLERANCE) sampling_.parametric_error = value;
    if (name == GLU_U_STEP) sampling_.steps.x = value;
    if (name == GLU_V_STEP) sampling_.steps.y = value;
    if (name == GLU_DISPLAY_MODE) sampling_.outlines_patches = value == GLU_OUTLINE_PATCH;
    if (name == GLU_CULLING) culls_ = value != 0;
    if (name == GLU_AUTO_LOAD_MATRIX) auto_loads_ = value != 0;
    if (name == GLU_SAMPLING_METHOD && in_object_space()) auto_loads_ = false;
  }

  Sampling sampling_;
  const Nurbs::View* view_of_gl_;
  const Nurbs::View* loaded_ = nullptr;
  bool auto_loads_ = true;
  bool culls_ = false;
};

Coordinates in_clip_space(const Nurbs::View& view, Coordinates point) {
  for (const auto& matrix : {view.modelview, view.projection}) {
    const Coordinates before = std::exchange(point, {});
    for (std::size_t i = 0; i < matrix.size(); ++i) point[i % 4] += matrix[i] * before[i / 4];
  }
  return point;
}

}  // namespace

// Pixels count from the middle of the viewport.
Vec3d Sampling::measured(const Coordinates& point) const {
  if (view == nullptr) return Vec3d{point[0], point[1], point[2]} / point[3];
  const auto [x, y, z, w] = in_clip_space(*view, point);
  return Vec3d{x * view->viewport[2], y * view->viewport[3], 0} / (2 * w);
}

Box Shape::domain() const {
  const auto [u0, u1] = nurbs::domain(maps[position]->u);
  const auto [v0, v1] = is_surface ? nurbs::domain(maps[position]->v) : std::array{0.0, 0.0};
  return {{u0, v0}, {u1, v1}};
}

double step_in_tolerances(const Shape& surface, Vec2d from, Vec2d to) {
  const Sampling& sampling = surface.sampling;
  if (sampling.method == GLU_DOMAIN_DISTANCE)
    return std::hypot((to.x - from.x) * sampling.steps.x, (to.y - from.y) * sampling.steps.y);
  const auto point = [&](double share) { return surface.point_at(from + (to - from) * share); };
  if (sampling.limits_length()) return length(point(1) - point(0)) / sampling.path_length;
  // A chord's error grows with the square of its length.
  return std::sqrt(length((point(0) + point(1)) / 2.0 - point(0.5)) / sampling.parametric_error);
}

bool may_be_culled(const Shape& surface, Vec2d low, Vec2d high) {
  if (surface.sampling.culls_by == nullptr) return false;
  constexpr int steps = 4;
  std::bitset<6> beyond = ~0U;
  for (int i = 0; i <= steps; ++i) {
    for (int j = 0; j <= steps; ++j) {
      const Vec2d at{std::lerp(low.x, high.x, 1.0 * i / steps),
                     std::lerp(low.y, high.y, 1.0 * j / steps)};
      const Coordinates point =
          in_clip_space(*surface.sampling.culls_by, value_at(*surface.maps[position], at));
      for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
        const double distance = plane % 2 == 0 ? point[plane / 2] : -point[plane / 2];
        if (!(distance > std::abs(point[3]))) beyond.reset(plane);
      }
    }
  }
  return beyond.any();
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

std::optional<Nurbs::Job> control_for(const Nurbs::Job& job) {
  Nurbs::Job control{job.steps, job.view};
  bool changed = false;
  const std::vector<Shape> shapes = shapes_of(job);
  Step* chose_steps = nullptr;
  for (std::size_t i = 0; i < job.steps.size(); ++i) {
    Step& step = control.steps[i];
    if (step.entry == Entry::property && step.name == GLU_SAMPLING_METHOD) {
      if (chose_steps != nullptr) chose_steps->value = GLU_PATH_LENGTH;
      changed |= chose_steps != nullptr && step.value != GLU_DOMAIN_DISTANCE;
      chose_steps = step.value == GLU_DOMAIN_DISTANCE ? &step : nullptr;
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
