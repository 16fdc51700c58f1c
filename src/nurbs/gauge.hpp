// The sampling rules: from a patch's control points to the longest steps in u and v that keep to
// the tolerance. The bounds on derivatives are those of A. Rockwood, K. Heaton and T. Davis,
// "Real-time rendering of trimmed surfaces", SIGGRAPH 1989.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "nurbs/bezier.hpp"
#include "nurbs/settings.hpp"

namespace glung::nurbs {

enum class End { low, high };
inline constexpr std::array ends{End::low, End::high};

// For each side of a patch: by the axis that it runs along, then low and high on the other.
using SideValues = std::array<std::array<float, 2>, 2>;

// Measures one patch, or a part of it made by halving. Reuse it: it keeps its memory.
class Gauge {
 public:
  static constexpr int max_halvings = 6;

  Gauge(const Patches& patches, const Settings& settings);

  void measure(PatchIndex patch);
  void measure_half(const Gauge& whole, Axis axis, End half);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] bool culled() const;
  // Whether the net reaches the plane of the eye, so that it is sampled by step counts instead.
  [[nodiscard]] bool crosses_infinity() const { return crosses_infinity_; }

  [[nodiscard]] float curve_step() const;
  [[nodiscard]] std::array<float, 2> inner_steps() const;
  [[nodiscard]] SideValues side_steps() const;
  // Whether a step along u is so short that the halves should be measured instead.
  [[nodiscard]] bool should_halve(float step) const;

 private:
  // Where a bound is taken: a window of the net.
  struct Window {
    int first, rows, columns;
  };

  void project();
  [[nodiscard]] Window whole() const { return {0, order_[along_u], order_[along_v]}; }
  template <int u_derivatives, int v_derivatives>
  [[nodiscard]] float bound(Window window) const;
  template <int derivatives>
  [[nodiscard]] SideValues side_bounds() const;
  [[nodiscard]] bool by_steps() const;
  [[nodiscard]] float even_step(Axis axis) const;
  [[nodiscard]] float capped(float step, Axis axis) const;
  [[nodiscard]] std::array<float, 2> path_length_steps() const;
  [[nodiscard]] std::array<float, 2> parametric_error_steps() const;

  const Patches& patches_;
  const Settings& settings_;
  const BezierMap* positions_;
  std::array<int, 2> order_{};
  Box box_{};
  int halvings_ = 0;
  bool crosses_infinity_ = false;
  std::vector<Point> clip_;  // empty unless culling
  std::vector<Point> homogeneous_, projected_;
};

// Whether all of a shape lies beyond one plane of the view volume.
bool wholly_culled(const Patches& patches, const Settings& settings);

}  // namespace glung::nurbs
