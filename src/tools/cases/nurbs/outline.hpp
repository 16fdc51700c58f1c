// The border that a surface's trims ask for, beside the one that a drawing has.
#pragma once

#include <span>
#include <vector>

#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {

// The steps within each trim loop.
std::vector<std::span<const Step>> steps_of_loops(const Shape& shape);

// But for rounding.
bool is_same_area(double found, double expected);

// A GLU is free to choose into how many even parts it divides a span of a trim, and which parts of
// the surface that are out of view it culls, so the drawing tells both. The shape must have a
// vertex map.
class Outline {
 public:
  // Of the domain, which is scaled to the unit square throughout.
  struct Cell {
    Vec2d low, high;
  };
  using Polygon = std::vector<Vec2d>;

  Outline(const Shape& shape, const Drawing& drawing);

  // Above zero if the drawing has more area than the trims keep, and below if it has less.
  [[nodiscard]] int compare_areas() const;
  [[nodiscard]] bool has_drawn_corners() const;
  [[nodiscard]] bool is_drawn() const { return compare_areas() == 0 && has_drawn_corners(); }
  // A crack or a T-junction adds to the drawing's.
  [[nodiscard]] bool has_drawn_length() const;
  // Whether the drawing's lines go right round what each patch keeps.
  [[nodiscard]] bool closes_each_patch() const;

  [[nodiscard]] bool has_open_polyline() const { return has_open_polyline_; }
  [[nodiscard]] bool has_slanting_edge() const;

 private:
  [[nodiscard]] Vec2d scaled(Vec2d at) const;
  [[nodiscard]] Vec2d unscaled(Vec2d point) const;
  [[nodiscard]] Vec2d place(std::size_t sample) const;
  void find_culled_cells();
  void find_culled(const Cell& cell, std::span<const Cell> occupied, int halvings_left);
  [[nodiscard]] bool is_missing(Vec2d corner) const;
  [[nodiscard]] double length_that_counts(Vec2d a, Vec2d b) const;
  void trace(const Step& step, Polygon& polygon) const;
  void trace_span(const Step& spline, double low, double high, Polygon& polygon) const;
  template <class Visit>
  void for_each_edge(Visit visit) const;

  const Shape& shape_;
  const Drawing& drawing_;
  Vec2d origin_, size_;
  std::vector<double> u_breaks_, v_breaks_;
  std::vector<Cell> culled_;
  double drawn_area_ = 0, drawn_length_ = 0;
  Neighbours drawn_corners_;
  std::vector<Polygon> polygons_;  // clipped to the domain
  bool has_open_polyline_ = false;
};

}  // namespace glung::cases::nurbs
