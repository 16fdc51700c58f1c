// The mesh of any piece that is monotone in v. An island of whole lattice cells is taken out of the
// polygon, which leaves monotone polygons round it; those are treated in the same way until
// they hold no lattice point, and then swept.
#pragma once

#include <optional>

#include "nurbs/mesh/piece_mesh.hpp"
#include "nurbs/mesh/sweep.hpp"

namespace glung::nurbs {

class MonotoneMesher {
 public:
  explicit MonotoneMesher(PieceMesh& mesh) : mesh_(mesh), sweep_(mesh) {}

  // The mesh holds the border's points, counter-clockwise, and a lattice over `box`.
  // `order` is the surface's.
  void mesh(const Box& box, std::array<int, 2> order);

 private:
  // The columns of one row that are inside a polygon, and those that stay inside down to the next.
  struct Row {
    GridRange points, band;
  };

  // A polygon that waits for its turn, at the end of `rings_`.
  struct Task {
    std::size_t size;
    Heading heading;
    GridRange open_rows;  // where even an island with no whole cell is taken
  };

  class Side;

  void fill_without_lattice(std::array<int, 2> order);
  std::optional<GridRange> find_island(GridRange open_rows);
  [[nodiscard]] const Row& row(int index) const { return rows_[index - first_row_]; }
  void add_blocks(GridRange island);
  void surround(GridRange island);
  void queue_flank(GridRange island, bool left);
  void queue(Ring forth, Ring back, Heading heading, GridRange open_rows);
  void add_row(int index, int from, int to);

  PieceMesh& mesh_;
  MonotoneSweep sweep_;
  Vec2f margin_{};  // lattice points keep so far from the border
  Indices rings_;
  PooledBuffer<Task, 16> tasks_;
  // The polygon in hand. Its ring starts at the top, which it repeats at the end.
  Indices ring_;
  std::size_t bottom_ = 0;
  PooledBuffer<Row, 16> rows_;
  int first_row_ = 0;
  // A stretch of that ring, and the stretch of the island's rim that faces it.
  Indices border_, rim_;
};

}  // namespace glung::nurbs
