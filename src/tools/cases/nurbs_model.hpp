// What a NURBS script describes, worked out in double precision and with none of a GLU's methods.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"
#include "tools/cases/nurbs.hpp"

namespace glung::cases::nurbs {

using Step = Nurbs::Step;
using Entry = Nurbs::Entry;

enum Attribute { texcoord, color, normal, position, attribute_count };
using Coordinates = std::array<double, 4>;

// For a type that GLU knows; otherwise attribute_count and 0.
Attribute attribute_of(unsigned type);
int size_of(unsigned type);

// How many floats a curve, surface or polyline step reads.
std::size_t floats_read(const Step& step);

// Whether the step is a curve or surface that value_at can take.
bool is_spline(const Step& step);
std::array<double, 2> domain(const Nurbs::Direction& direction);

// By de Boor's algorithm. A rational position is divided, and keeps 1 as its fourth coordinate.
Coordinates value_at(const Step& spline, Vec2d at);
// The two partial derivatives of a surface, by differences within one patch.
std::array<Vec3d, 2> tangents_at(const Step& surface, Vec2d at);
// Whether the direction is the surface's unit normal there, to a degree or so.
bool is_normal_at(const Step& surface, Vec2d at, const Coordinates& direction);

// The properties that say how finely a shape is divided.
struct Sampling {
  float method = GLU_PATH_LENGTH;
  float path_length = 50, parametric_error = 0.5F;
  Vec2d steps{100, 100};
  const Nurbs::View* view = nullptr;  // without one, lengths are in the model's units

  [[nodiscard]] bool limits_length() const {
    return method == GLU_PATH_LENGTH || method == GLU_OBJECT_PATH_LENGTH;
  }
};

// The curve or surface that a step would draw.
struct Shape {
  bool is_surface = false;
  bool is_trimmed = false;
  std::array<const Step*, attribute_count> maps{};
  std::span<const Step> steps{};  // all since it was begun
  Sampling sampling{};
};

// How long a straight step across a surface is, where 1 is the most that its sampling allows.
double step_in_tolerances(const Shape& surface, Vec2d from, Vec2d to);

// One for each step. They point into the job.
std::vector<Shape> shapes_of(const Nurbs::Job& job);

// The same shapes, asked for in a way that avoids two faults of Mesa's: all maps of a shape have
// the same breaks, and GLU_DOMAIN_DISTANCE is not chosen if another method is chosen after it. The
// steps keep their places. Nothing if the job meets neither fault.
std::optional<Nurbs::Job> control_for(const Nurbs::Job& job);

}  // namespace glung::cases::nurbs
