// Divides seams and writes pieces into a layout, so that they meet without cracks.
#pragma once

#include <array>
#include <span>

#include "nurbs/limits.hpp"
#include "nurbs/mesh/layout.hpp"
#include "nurbs/sample/step_sizes.hpp"

namespace glung::nurbs {

class LayoutWriter {
 public:
  explicit LayoutWriter(Layout& layout);

  // What follows is in this patch. One that reaches the plane of the eye cannot be measured.
  void enter(PatchIndex patch, bool crosses_infinity = false);

  // Neighbouring patches divide their common side alike, as it has the same control points in both,
  // unless one of them reaches the plane of the eye.
  void divide_sides(Region region, const Steps& patch_steps);
  void divide_new_seams(const Cut& cut, float step);

  // A cut within a patch splits edges, and whatever lies across them lacks the new vertices.
  // Another piece is given them as junctions. Another surface cannot be, so a filler restores the
  // border.
  void mend_split_edges(const Cut& cut, Axis axis, float position);

  // Adds one piece for each loop, which must be monotone in v unless it is only outlined.
  void add_loops(const Loops& loops, const Steps& steps);
  void add_whole_patch(std::span<const Edge> border, const Steps& steps);
  void add_region(std::span<const Edge> loops, const Steps& steps);
  void add_lattice(std::array<int, 2> cells);

  void finish();

 private:
  void add_meshed(Piece::Kind kind, std::span<const Edge> border, const Box& box,
                  const Steps& steps);
  Piece& add_piece(Piece::Kind kind, std::span<const Edge> border, const Box& box,
                   std::array<int, 2> cells = {1, 1});
  [[nodiscard]] Piece::Check check_for(const Piece& piece) const;
  Probe& probe();
  void add_filler_between_samples(const Edge& seam, float position);
  void add_filler(Vec2f from, Vec2f to, Vec2f cut_end);
  void divide(Edge& seam, float step);
  void share_all_samples();
  [[nodiscard]] bool is_on_border(const Edge& seam) const;

  const Patches& patches_;
  Layout& layout_;
  PatchIndex patch_{};
  bool has_tolerance_;
  bool checks_lattices_, checks_sides_;  // since Mesa's bounds ignore the weights
  bool crosses_infinity_ = false;
  bool sides_may_disagree_ = false;
  VertexBudget budget_;
};

}  // namespace glung::nurbs
