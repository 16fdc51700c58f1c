// What sampling yields: primitives in parameter space, for GL's evaluators or for ours.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/primitive.hpp"
#include "base/vec.hpp"

namespace glung::nurbs {

// Even steps from one parameter to another, placed as glMapGrid specifies.
class Grid {
 public:
  Grid() = default;
  Grid(float first, float last, int cells)
      : first_(first),
        last_(last),
        step_((last - first) / static_cast<float>(cells)),
        cells_(cells) {}

  [[nodiscard]] float first() const { return first_; }
  [[nodiscard]] float last() const { return last_; }
  [[nodiscard]] float step() const { return step_; }
  [[nodiscard]] int cells() const { return cells_; }
  [[nodiscard]] float operator[](int i) const {
    return i == cells_ ? last_ : first_ + static_cast<float>(i) * step_;
  }

  // With the lines from `first` on. Past the last, it is repeated.
  void fill(std::span<float> lines, int first) const {
    for (int i = 0; i < static_cast<int>(lines.size()); ++i) {
      const float line = first_ + static_cast<float>(first + i) * step_;
      lines[i] = first + i < cells_ ? line : last_;
    }
  }

 private:
  float first_ = 0, last_ = 0, step_ = 0;
  int cells_ = 0;
};

// Lines of a grid, both included.
struct Range {
  int first, last;

  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] int cells() const { return last - first; }
  friend bool operator==(const Range&, const Range&) = default;
};

// A rectangle of the lattice's quads.
struct Block {
  Range columns, rows;
};

using Index = std::uint32_t;

struct Run {
  Primitive primitive;
  Index end;  // in `indices`; a run starts where the one before it ends
};

// The mesh of one piece of a patch, counter-clockwise in (u, v).
struct Tile {
  std::vector<Vec2f> points;
  std::vector<Index> indices;
  std::vector<Run> runs;
  Grid columns, rows;  // u rises and v falls
  std::vector<Block> blocks;

  Index add_point(Vec2f point) {
    points.push_back(point);
    return static_cast<Index>(points.size() - 1);
  }
  void end_run(Primitive primitive) {
    runs.push_back({primitive, static_cast<Index>(indices.size())});
  }
  void add_whole_lattice() { blocks.push_back({{0, columns.cells()}, {0, rows.cells()}}); }
  void clear() {
    points.clear();
    indices.clear();
    runs.clear();
    blocks.clear();
  }
};

}  // namespace glung::nurbs
