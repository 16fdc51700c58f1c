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

// Measures one patch, or a part of it made by halving. Reuse it: it keeps its memory.
class Gauge {
 public:
  static constexpr int max_halvings = 6;

  Gauge(const Patches& patches, const Settings& settings);

  void measure(PatchIndex patch);
  void measure_half(const Gauge& whole, Axis axis, End half);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] bool culled() const;

  [[nodiscard]] float curve_step() const;
  [[nodiscard]] std::array<float, 2> inner_steps() const;
  // For the side that runs along `axis` at one end of the other axis.
  [[nodiscard]] float side_step(Axis axis, End end) const;
  // Whether a step along u is so short that the halves should be measured instead.
  [[nodiscard]] bool should_halve(float step) const;

 private:
  // Where a bound is taken: a window of the net.
  struct Window {
    std::size_t first;
    std::array<int, 2> order;
  };

  void project();
  [[nodiscard]] float bound(Window window, std::array<int, 2> derivatives) const;
  [[nodiscard]] float bound(std::array<int, 2> derivatives) const {
    return bound({0, order_}, derivatives);
  }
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
