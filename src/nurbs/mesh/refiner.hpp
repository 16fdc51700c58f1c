// Brings the mesh of a piece within the tolerance. The meshers work in (u, v) alone, so their
// triangles may cut across the curved direction of a surface. This measures them in space, and
// leaves a mesh that passes just as it is. Otherwise it flips diagonals, and then puts in points
// until all pass. The piece's border never changes, so it still meets its neighbours.
#pragma once

#include "nurbs/mesh/layout.hpp"
#include "nurbs/mesh/triangulation.hpp"
#include "nurbs/pool.hpp"

namespace glung::nurbs {

class Refiner {
 public:
  Refiner(const Layout& layout, PieceMesh& mesh);

  // The mesh's first points are those of the border, in loops that stop at `loop_ends`.
  void refine(const Piece& piece, std::span<const Index> loop_ends);

 private:
  // A triangle that misses the tolerance.
  struct Miss {
    Index triangle;
    float load;
    int worst;  // one of its edges, or 3 for its centre
  };

  // An edge of the border that misses the tolerance itself, as seen from one of its ends.
  struct LongEdge {
    Index other_end = 0;
    float load = 0;
  };

  bool mend();
  void add_lattice_cells();
  [[nodiscard]] PointLanes cells_spanned(PointLanes du, PointLanes dv) const;
  [[nodiscard]] float cells_spanned(Vec2f edge) const;
  [[nodiscard]] float cells_spanned(Index from, Index to) const;
  [[nodiscard]] float most_cells() const;
  void evaluate_new_points();
  void drop_safe_triangles();
  void find_misses();
  void measure(std::span<const Index> triangles);
  void find_long_edges();
  [[nodiscard]] bool is_excused(Index triangle, float load) const;
  void flip_diagonals();
  void add_points();

  const Layout& layout_;
  PieceMesh& mesh_;
  Probe* probe_;  // null if the criterion is steps
  bool limits_length_;
  float limit_;  // on a triangle's load
  const Piece* piece_ = nullptr;
  std::span<const Index> loop_ends_;
  Vec2f cells_per_unit_{};
  Vec2f per_reach_{};  // the inverse of how far from a long edge a point still lies beside it
  Triangulation triangles_;
  PooledVector<Index> unchecked_;  // triangles
  PooledVector<Miss> misses_;
  PooledVector<std::array<LongEdge, 2>> long_edges_;  // by point of the border; empty until needed
  bool has_long_edges_ = false;
  PooledVector<std::array<Index, 2>> candidates_;  // for long edges
  PooledBuffer<Vec2f, 256> places_;
  ProbePoints corners_, probed_;
};

}  // namespace glung::nurbs
