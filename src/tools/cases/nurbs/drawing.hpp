// The geometry in a NURBS trace, alike for callbacks, calls to GL's evaluators and plain vertices.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

// What is wrong, if anything.
using Fault = std::optional<std::string>;

// Equal for the same parameters, and ordered even if they are not numbers.
using PlaceKey = std::array<std::uint64_t, 2>;
PlaceKey key_of(Vec2d at);

struct Sample {
  std::optional<Vec2d> at;  // callbacks do not tell it for curves
  // Zero where there is no value. A position's fourth coordinate is its weight.
  std::array<Coordinates, attribute_count> values{};

  [[nodiscard]] Vec2d place() const { return at.value_or(Vec2d{}); }
};

// What one step drew.
struct Drawing {
  // By the numbers of their samples.
  using Edge = std::array<std::size_t, 2>;
  using Triangle = std::array<std::size_t, 3>;

  std::vector<Sample> samples;
  std::vector<Triangle> triangles{};
  std::vector<Edge> segments{};
  // Which callbacks were called, and with what data.
  std::set<std::string> callbacks{};
  bool is_cut_short = false;  // since it has too many samples to hold
  bool was_given_up = false;  // by a library that refused the knots, or stopped part of the way

  // Makes a primitive of the samples from `first` on.
  void join(GLenum primitive, std::size_t first);

  // Calls visit(from, to) for each side of a triangle, and each segment.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (const auto& [a, b, c] : triangles) {
      for (const auto& [from, to] : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) visit(from, to);
    }
    for (const auto& [from, to] : segments) visit(from, to);
  }

  // Of a sample, in the space of the shape's tolerances.
  [[nodiscard]] Vec3d point(const Shape& shape, std::size_t sample) const {
    return shape.sampling.measured(samples[sample].values[position], samples[sample].place());
  }
  [[nodiscard]] std::array<Vec2d, 3> corners(const Triangle& triangle) const;
  // Equal for triangles with the same parameters.
  [[nodiscard]] std::array<PlaceKey, 3> key(const Triangle& triangle) const;
  [[nodiscard]] std::set<std::array<PlaceKey, 3>> keys_of_triangles() const;
  // Signed, in parameter space.
  [[nodiscard]] double area(const Triangle& triangle) const;
  [[nodiscard]] double area() const;
  // A triangle of no more than this area is flat but for rounding.
  [[nodiscard]] double area_of_flat() const;
  [[nodiscard]] std::ptrdiff_t count_of_not_flat() const;
  [[nodiscard]] Vec2d point_within(const Triangle& triangle) const;
  // How many triangles hold the point, less the clockwise ones.
  [[nodiscard]] int layers_at(Vec2d point) const;
  // The segments, and edges of triangles, that nothing has the other way round, by exact
  // parameters.
  [[nodiscard]] std::vector<Edge> border() const;
};

struct Observation {
  std::vector<Drawing> drawings;  // one for each step
  std::vector<Drawing> controls;  // the same, empty if no control was run
  harness::Trace rest;            // the events that are neither geometry nor GL calls
};

// Runs a script that logs into the trace. Plain vertices do not tell their parameters, so if the
// library sends any, the script is run again into a display list, where it must use GL's
// evaluators.
void run_for_drawing(harness::Trace& trace, const std::function<void()>& script);

// Plain vertices get the parameters of their twins in that list, and must have their values.
Observation observe(const Nurbs::Job& job, const harness::Trace& trace);

}  // namespace glung::cases::nurbs
