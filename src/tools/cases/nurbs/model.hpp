// The shapes that a NURBS script describes, and how it asks for them to be sampled.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "tools/cases/nurbs/spline.hpp"

namespace glung::cases::nurbs {

// A rectangle of parameters.
struct Box {
  Vec2d low, high;

  [[nodiscard]] Vec2d size() const { return high - low; }
  // On each side, by a share of its size.
  [[nodiscard]] Box grown(double share) const {
    return {low - size() * share, high + size() * share};
  }
  [[nodiscard]] Vec2d clamp(Vec2d at) const {
    return {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)};
  }
  [[nodiscard]] bool holds(Vec2d at) const { return clamp(at) == at; }
};

// The properties that say how finely a shape is divided.
struct Sampling {
  float method = GLU_PATH_LENGTH;
  float path_length = 50, parametric_error = 0.5F;
  Vec2d steps{100, 100};
  bool outlines_patches = false;
  const Nurbs::View* view = nullptr;      // without one, lengths are in the model's units
  const Nurbs::View* culls_by = nullptr;  // null if culling is off

  [[nodiscard]] bool limits_length() const {
    return method == GLU_PATH_LENGTH || method == GLU_OBJECT_PATH_LENGTH;
  }
  // A position, in the space that the tolerances are for.
  [[nodiscard]] Vec3d measured(const Coordinates& point) const;
};

// The curve or surface that a step would draw.
struct Shape {
  bool is_surface = false;
  bool is_trimmed = false;
  std::array<const Step*, attribute_count> maps{};
  std::span<const Step> steps{};  // all since it was begun
  Sampling sampling{};

  // These need a vertex map. A curve's v is 0.
  [[nodiscard]] Box domain() const;
  [[nodiscard]] Vec3d point_at(Vec2d at) const {
    return sampling.measured(value_at(*maps[position], at));
  }
};

// How long a straight step across a surface is, where 1 is the most that its sampling allows.
double step_in_tolerances(const Shape& surface, Vec2d from, Vec2d to);

// Whether culling is on, and the part of the surface between two corners is beyond one plane of the
// view, as far as some probes show.
bool may_be_culled(const Shape& surface, Vec2d low, Vec2d high);

// One for each step. They point into the job.
std::vector<Shape> shapes_of(const Nurbs::Job& job);

// The same shapes, asked for in a way that avoids two faults of Mesa's: all maps of a shape have
// the same breaks, and GLU_DOMAIN_DISTANCE is not chosen if another method is chosen after it. The
// steps keep their places. Nothing if the job meets neither fault.
std::optional<Nurbs::Job> control_for(const Nurbs::Job& job);

}  // namespace glung::cases::nurbs
