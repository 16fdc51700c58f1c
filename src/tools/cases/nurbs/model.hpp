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
  [[nodiscard]] Vec2d at(Vec2d shares) const {
    return low + Vec2d{shares.x * size().x, shares.y * size().y};
  }
  // On each side, by a share of its size.
  [[nodiscard]] Box grown(double share) const {
    return {low - size() * share, high + size() * share};
  }
  [[nodiscard]] Vec2d clamp(Vec2d at) const {
    return {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)};
  }
  [[nodiscard]] bool holds(Vec2d at) const { return clamp(at) == at; }
};

Coordinates in_clip_space(const Nurbs::View& view, Coordinates point);

inline bool is_object_method(float method) {
  return method == GLU_OBJECT_PATH_LENGTH || method == GLU_OBJECT_PARAMETRIC_ERROR;
}

// The properties that say how finely a shape is divided.
struct Sampling {
  float method = GLU_PATH_LENGTH;
  float path_length = 50, parametric_error = 0.5F;
  Vec2d steps{100, 100};
  bool outlines_patches = false;
  const Nurbs::View* view = nullptr;      // without one, lengths are in the model's units
  const Nurbs::View* culls_by = nullptr;  // null if culling is off

  [[nodiscard]] bool counts_steps() const { return method == GLU_DOMAIN_DISTANCE; }
  [[nodiscard]] bool limits_error() const {
    return method == GLU_PARAMETRIC_ERROR || method == GLU_OBJECT_PARAMETRIC_ERROR;
  }
  // A point, in the space that the tolerance is for: pixels, the model's units, or steps.
  [[nodiscard]] Vec3d measured(const Coordinates& point, Vec2d at) const;
  [[nodiscard]] double tolerance() const {
    if (counts_steps()) return 1;
    return limits_error() ? parametric_error : path_length;
  }
  // To which the judge measures.
  [[nodiscard]] double precision() const { return tolerance() / 50; }
};

// The judge calls a candidate right if it is within so many tolerances.
inline constexpr double most_excess = 1.25;

// The curve or surface that a step would draw.
struct Shape {
  bool is_surface = false;
  bool is_trimmed = false;
  std::array<const Step*, attribute_count> maps{};
  std::span<const Step> steps{};  // all since it was begun
  Sampling sampling{};

  [[nodiscard]] bool can_be_measured() const {
    return maps[position] != nullptr && sampling.tolerance() > 0;
  }

  // The same, but measured in the model's units whatever its method.
  [[nodiscard]] Shape in_model() const;

  // These need a vertex map. A curve's v is 0.
  [[nodiscard]] Box domain() const;
  // The ends of the domain, and the knots of any map between them, in order.
  [[nodiscard]] std::vector<double> breaks(Nurbs::Direction Step::*along) const;
  // As far as rounding to floats may move a place in the domain.
  [[nodiscard]] Vec2d grain() const;
  [[nodiscard]] Vec3d in_grains(Vec2d at) const;
  // In the space that the tolerance is for.
  [[nodiscard]] Vec3d point_at(Vec2d at) const {
    return sampling.measured(value_at(*maps[position], at), at);
  }
  // Whether culling is on, and the place is out of view.
  [[nodiscard]] bool may_be_culled(Vec2d at) const;
};

// One for each step. They point into the job.
std::vector<Shape> shapes_of(const Nurbs::Job& job);

// Whether Mesa, after the next method is chosen, goes on counting steps or measuring in the model.
bool outlasts_in_mesa(float method, float next);

// The same shapes, asked for in a way that avoids Mesa's faults: all maps of a shape have the same
// breaks, and a method is not chosen if Mesa would let it outlast the next. The steps keep their
// places. Nothing if the job meets neither fault.
std::optional<Nurbs::Job> control_for(const Nurbs::Job& job);

}  // namespace glung::cases::nurbs
