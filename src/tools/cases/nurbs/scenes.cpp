#include "tools/cases/nurbs/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace glung::cases::nurbs {
namespace {

int point_count(const Nurbs::Direction& along) {
  return std::max(1, static_cast<int>(along.knots.size()) - along.order);
}

// The strides are those given plus what the points take.
Step spline(Step step, const NetFunction& point) {
  const int rows = point_count(step.u);
  const int columns = point_count(step.v);
  step.v.stride += size_of(step.name);
  step.u.stride += columns * step.v.stride;
  step.points.resize(static_cast<std::size_t>(rows) * step.u.stride);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      const Coordinates values =
          point({i / std::max(rows - 1.0, 1.0), j / std::max(columns - 1.0, 1.0)});
      for (int c = 0; c < size_of(step.name); ++c)
        step.points[i * step.u.stride + j * step.v.stride + c] = static_cast<float>(values[c]);
    }
  }
  return step;
}

Steps bracketed(Entry begin, const Steps& steps, Entry end) {
  return Steps{{begin}} + steps + Steps{{end}};
}

}  // namespace

Step property(unsigned name, float value) {
  return {Entry::property, name, value};
}

Step callback(unsigned name) {
  return {Entry::callback, name, 1};
}

Steps calling_back() {
  Steps steps{callback(GLU_NURBS_ERROR), property(GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR),
              property(GLU_AUTO_LOAD_MATRIX, GL_FALSE)};
  for (unsigned name = GLU_NURBS_BEGIN; name <= GLU_NURBS_END; ++name)
    steps.push_back(callback(name));
  return steps;
}

Step view_across(double size) {
  Nurbs::View view;
  view.modelview = {0.8F, 0.36F, -0.48F, 0, 0, 0.8F, 0.6F, 0, 0.6F, -0.48F, 0.64F, 0, 0, 0, 0, 1};
  for (const int diagonal : {0, 5, 10}) view.projection[diagonal] = static_cast<float>(2 / size);
  view.viewport = {0, 0, 400, 400};
  return {.entry = Entry::load_matrices, .view = view};
}

Nurbs::Direction clamped(int order, int points) {
  Nurbs::Direction along{{}, order};
  const int spans = points - order + 1;
  for (int i = 1 - order; i < spans + order; ++i)
    along.knots.push_back(static_cast<float>(std::clamp(i, 0, spans)) / static_cast<float>(spans));
  return along;
}

Step curve(unsigned type, Nurbs::Direction u, const NetFunction& point) {
  return spline({Entry::curve, type, 0, std::move(u)}, point);
}

Step surface(unsigned type, Nurbs::Direction u, Nurbs::Direction v, const NetFunction& point) {
  return spline({Entry::surface, type, 0, std::move(u), std::move(v)}, point);
}

Corners ring(Vec2d centre, double radius, int count) {
  Corners corners;
  for (int i = 0; i < std::abs(count); ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    corners.push_back(centre + Vec2d{std::cos(angle), std::sin(angle)} * radius);
  }
  return corners;
}

Step polyline(const Corners& corners) {
  Step step{Entry::polyline, GLU_MAP1_TRIM_2};
  step.u.stride = 2;
  step.count = static_cast<int>(corners.size());
  for (const Vec2d corner : corners)
    step.points.insert(step.points.end(),
                       {static_cast<float>(corner.x), static_cast<float>(corner.y)});
  return step;
}

Steps polygon_trim(Corners corners) {
  corners.push_back(corners.front());
  return bracketed(Entry::begin_trim, {polyline(corners)}, Entry::end_trim);
}

Steps spline_trim(const Corners& corners, int order) {
  Nurbs::Direction along{std::vector<float>(corners.size() + 2 * order - 1), order};
  std::iota(along.knots.begin(), along.knots.end(), 0.0F);
  std::size_t next = 0;
  const auto control_point = [&](Vec2d) {
    const Vec2d corner = corners[next++ % corners.size()];
    return Coordinates{corner.x, corner.y};
  };
  return bracketed(Entry::begin_trim, {curve(GLU_MAP1_TRIM_2, along, control_point)},
                   Entry::end_trim);
}

Steps operator+(Steps a, const Steps& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Steps as_curve(const Steps& maps) {
  return bracketed(Entry::begin_curve, maps, Entry::end_curve);
}

Steps as_surface(const Steps& maps_and_trims) {
  return bracketed(Entry::begin_surface, maps_and_trims, Entry::end_surface);
}

}  // namespace glung::cases::nurbs
