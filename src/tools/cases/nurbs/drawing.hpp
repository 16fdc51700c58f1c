// The geometry in a NURBS trace, alike for callbacks and for calls to GL's evaluators.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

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
  std::vector<Triangle> triangles;
  std::vector<Edge> segments;
  // Which callbacks were called, and with what data.
  std::set<std::string> callbacks;
  bool is_cut_short = false;  // since it has too many samples to hold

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

  [[nodiscard]] std::array<Vec2d, 3> corners(const Triangle& triangle) const;
  // Signed, in parameter space.
  [[nodiscard]] double area(const Triangle& triangle) const;
  [[nodiscard]] double area() const;
  // A triangle of no more than this area is flat but for rounding.
  [[nodiscard]] double area_of_flat() const;
  [[nodiscard]] std::ptrdiff_t count_of_not_flat() const;
  [[nodiscard]] Vec2d point_within(const Triangle& triangle) const;
  // How many counter-clockwise triangles hold the point.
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

Observation observe(const Nurbs::Job& job, const harness::Trace& trace);

}  // namespace glung::cases::nurbs
