// A cell of steps a and b is off the surface by (L a^2 + 2 M a b + N b^2) / 8 at its middle, where
// L, M and N are the second derivatives along the normal: D. Filip, R. Magedson and R. Markot,
// "Surface algorithms using bounds on derivatives", Computer Aided Geometric Design 3(4), 1986.
#include "nurbs/sample/fitted_steps.hpp"

#include <algorithm>
#include <cmath>

namespace glung::nurbs {
namespace {

// As a multiple of the box's side.
constexpr double longest_step = 8;

// The greatest over the box, whose sides count as 1.
struct Curvature {
  std::array<double, 2> bend{};  // L and N
  double twist = 0;              // M
  std::array<double, 2> turn{};  // in radians
  float noise = 0;
};

Curvature survey(Probe& probe, PatchIndex patch, std::array<int, 2> order, const Box& box) {
  const std::array cells{std::clamp(2 * order[along_u] - 2, 2, 6),
                         std::clamp(2 * order[along_v] - 2, 2, 6)};
  const Grid columns(box[along_u].low, box[along_u].high, cells[along_u]);
  const Grid rows(box[along_v].low, box[along_v].high, cells[along_v]);
  PooledBuffer<Vec2f, 49> places;
  for (int i = 0; i <= columns.cells(); ++i) {
    for (int j = 0; j <= rows.cells(); ++j) places.push_back({columns[i], rows[j]});
  }
  ProbePoints points;
  probe.evaluate(patch, places, points);

  Curvature result;
  const std::array stride{rows.cells() + 1, 1};
  for (int k = 0; k < std::ssize(points); ++k) {
    const std::array index{k / stride[along_u], k % stride[along_u]};
    const auto is_inner = [&](Axis axis) { return index[axis] > 0 && index[axis] < cells[axis]; };
    const auto from_here = [&](int offset) {
      return points[k + offset].position - points[k].position;
    };
    const auto error = [&](Vec3f offset) {
      return std::max(probe.error_of(offset, points[k]) - points[k].noise, 0.0f);
    };
    result.noise = std::max(result.noise, points[k].noise);
    for (const Axis axis : axes) {
      if (!is_inner(axis)) continue;
      const Vec3f ahead = from_here(stride[axis]);
      const Vec3f behind = from_here(-stride[axis]);
      const float bend = error(ahead + behind);
      result.bend[axis] = std::max(result.bend[axis], 1.0 * bend * cells[axis] * cells[axis]);
      // An angle in pixels says nothing of the shape.
      if (bend == 0 || !probe.is_in_model() || points[k].normal == Vec3f{}) continue;
      const float side = (length(ahead) + length(behind)) / 2;
      result.turn[axis] =
          std::max(result.turn[axis], 1.0 * probe.visible_turn(bend / side, side) * cells[axis]);
    }
    if (!is_inner(along_u) || !is_inner(along_v)) continue;
    const int row = stride[along_u];
    const Vec3f twist =
        from_here(row + 1) - from_here(row - 1) - from_here(1 - row) + from_here(-1 - row);
    result.twist = std::max(result.twist, 0.25 * error(twist) * cells[along_u] * cells[along_v]);
  }
  return result;
}

}  // namespace

Vec2f fitted_steps(Probe& probe, PatchIndex patch, std::array<int, 2> order, const Box& box) {
  const auto [bend, twist, turn, noise] = survey(probe, patch, order, box);
  // A little is kept in hand, since the survey may miss the sharpest bend.
  const double allowed = 0.9 * 8 * std::max(probe.tolerance(), noise);
  const double least = allowed / (4 * longest_step * longest_step);
  // The step along an axis that goes with a given step across it.
  const auto step_with = [&, bend = bend, twist = twist](Axis axis, double across) {
    const double left = std::max(allowed - bend[other(axis)] * across * across, allowed / 4);
    const double mixed = twist * across;
    return left / (mixed + std::sqrt(mixed * mixed + (bend[axis] + least) * left));
  };
  // Cells are largest when u and v bring equal shares of the error.
  const double aspect =
      std::sqrt((bend[along_u] + twist / 8 + least) / (bend[along_v] + twist / 8 + least));
  const double u_step = std::sqrt(
      allowed / (bend[along_u] + 2 * twist * aspect + bend[along_v] * aspect * aspect + least));
  std::array step{u_step, u_step * aspect};
  // The direction with fewer cells is rounded to whole cells, and the other takes what that leaves.
  const auto within_turn = [turn = turn](Axis axis, double length) {
    return std::min(length, 1.2 * fitted_turn / (turn[axis] + 1 / (2 * longest_step)));
  };
  const Axis coarse = step[along_u] > step[along_v] ? along_u : along_v;
  step[coarse] = within_turn(coarse, step[coarse]);
  if (step[coarse] < 1) step[coarse] = 1.0001 / std::ceil(1 / step[coarse]);
  step[other(coarse)] =
      within_turn(other(coarse), step_with(other(coarse), std::min(step[coarse], 1.0)));
  const auto scaled = [&](Axis axis) {
    return static_cast<float>(std::clamp(step[axis], 1e-7, longest_step) * box[axis].length());
  };
  return {scaled(along_u), scaled(along_v)};
}

}  // namespace glung::nurbs
