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
  std::vector<Sample> samples;
  std::vector<std::array<std::size_t, 3>> triangles;
  std::vector<std::array<std::size_t, 2>> segments;
  // Which callbacks were called, and with what data.
  std::set<std::string> callbacks;
  bool is_cut_short = false;  // since it has too many samples to hold

  // Signed, in parameter space.
  [[nodiscard]] double area(const std::array<std::size_t, 3>& triangle) const;
  [[nodiscard]] double area() const;
  // A triangle of no more than this area is flat but for rounding.
  [[nodiscard]] double area_of_flat() const;
  [[nodiscard]] std::ptrdiff_t count_of_not_flat() const;
  [[nodiscard]] Vec2d point_within(const std::array<std::size_t, 3>& triangle) const;
  // How many counter-clockwise triangles hold the point.
  [[nodiscard]] int layers_at(Vec2d point) const;
  // The segments, and edges of triangles, that nothing has the other way round, by exact
  // parameters.
  [[nodiscard]] std::vector<std::array<std::size_t, 2>> border() const;
};

struct Observation {
  std::vector<Drawing> drawings;  // one for each step
  std::vector<Drawing> controls;  // the same, empty if no control was run
  harness::Trace rest;            // the events that are neither geometry nor GL calls
};

Observation observe(const Nurbs::Job& job, const harness::Trace& trace);

}  // namespace glung::cases::nurbs
