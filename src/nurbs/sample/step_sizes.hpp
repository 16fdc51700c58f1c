// The sampling rules: from a patch's control points to the longest steps in u and v that keep to
// the tolerance. The bounds on derivatives are those of A. Rockwood, K. Heaton and T. Davis,
// "Real-time rendering of trimmed surfaces", SIGGRAPH 1989.
#pragma once

#include <array>

#include "nurbs/pool.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

enum class End { low, high };
inline constexpr std::array ends{End::low, End::high};

// A value along one axis of a patch: for all of it, and for the two sides that run that way.
struct AxisValues {
  float inner, low_side, high_side;
};

using Steps = std::array<AxisValues, 2>;

// The columns and rows of a lattice over a box: as Mesa has them, and as few as the steps allow.
// They are whole numbers, but may be past all limits.
std::array<float, 2> mesa_cells(const Box& box, const Steps& steps);
std::array<float, 2> fitted_cells(const Box& box, const Steps& steps);

// Applies Mesa's rules to one patch, or to a part of it made by halving. It keeps its memory from
// one to the next.
class StepSizer : public Pooled {
 public:
  StepSizer(const Patches& patches, const Settings& settings);

  void measure(PatchIndex patch);
  void measure_half(const StepSizer& whole, Axis axis, End half);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] bool culled() const { return !clip_.empty() && is_beyond_one_plane(); }
  // Whether the net reaches the plane of the eye, so that it is sampled by step counts instead.
  [[nodiscard]] bool crosses_infinity() const { return crosses_infinity_; }

  // Mesa's, which under three of the methods ignores the method's own tolerance.
  [[nodiscard]] float curve_step() const;
  // One that is sure to keep to that tolerance, unless the curve has weights.
  [[nodiscard]] float safe_curve_step() const;
  // Mesa's rule for errors has a ratio upside down, so its cells change shape, and grow in number,
  // when u or v is rescaled. The other rule has it the right way up.
  enum class Rule { mesa, scale_free };
  [[nodiscard]] Steps surface_steps(Rule rule) const;
  // Whether a step along u is so short that the halves should be measured instead.
  [[nodiscard]] bool should_halve(float step) const;

 private:
  using Points = PooledBuffer<Point, 16>;  // a net, with v varying fastest

  void project();
  [[nodiscard]] bool is_beyond_one_plane() const;
  template <int derivatives>
  [[nodiscard]] AxisValues bounds(Axis axis) const;
  [[nodiscard]] float twist_bound() const;
  [[nodiscard]] float scale(Axis axis, int derivative) const;
  [[nodiscard]] bool by_steps() const;
  [[nodiscard]] float even_step(Axis axis) const;
  [[nodiscard]] float capped(float step, Axis axis) const;
  [[nodiscard]] float step_by_speed(float length, float speed, Axis axis) const;
  [[nodiscard]] float step_by_bend(double error, float bend, Axis axis) const;
  [[nodiscard]] Steps path_length_steps() const;
  [[nodiscard]] Steps parametric_error_steps(Rule rule) const;

  const Patches& patches_;
  const Settings& settings_;
  const BezierMap* positions_;
  std::array<int, 2> order_{};
  Box box_{};
  int halvings_ = 0;
  bool crosses_infinity_ = false;
  bool lacks_tolerance_;
  Points clip_;  // empty unless culling
  Points homogeneous_, projected_;
};

// Mesa's bounds ignore the weights. This tells whether they differ, within a patch, by more than a
// factor.
bool has_uneven_weights(const Patches& patches, float factor);
// Perspective acts as weights do. This tells whether it may stretch a step by a fifth.
bool is_foreshortened(const Patches& patches, const Settings& settings);

// Whether all of a shape lies beyond one plane of the view volume.
bool wholly_culled(const Patches& patches, const Settings& settings);

}  // namespace glung::nurbs
