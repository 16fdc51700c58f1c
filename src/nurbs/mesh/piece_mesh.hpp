// What sampling yields: primitives in parameter space, for GL's evaluators or for ours.
#pragma once

#include <cstdint>
#include <span>

#include "base/primitive.hpp"
#include "nurbs/parameters.hpp"
#include "nurbs/pool.hpp"

namespace glung::nurbs {

using Index = std::uint32_t;  // of a mesh's point
using Indices = PooledBuffer<Index, 64>;

// Indices from the last to the first.
struct Reversed {
  std::span<const Index> indices;

  [[nodiscard]] auto begin() const { return indices.rbegin(); }
  [[nodiscard]] auto end() const { return indices.rend(); }
  [[nodiscard]] std::size_t size() const { return indices.size(); }
};

inline Reversed reversed(std::span<const Index> indices) {
  return {indices};
}

struct Run {
  Primitive primitive;
  Index end;  // in `indices`; a run starts where the one before it ends
};

// The mesh of one piece of a patch, counter-clockwise in (u, v).
struct PieceMesh {
  PooledBuffer<Vec2f, 128> points;
  PooledBuffer<Index, 256> indices;
  PooledBuffer<Run, 64> runs;
  Grid columns, rows;  // u rises and v falls
  PooledBuffer<Block, 8> blocks;

  Index add_point(Vec2f point) {
    points.push_back(point);
    return static_cast<Index>(points.size() - 1);
  }
  void end_run(Primitive primitive) {
    runs.push_back({primitive, static_cast<Index>(indices.size())});
  }
  // Its rim is the given stretches, one after the other. Nothing is added if that is no triangle.
  template <class... Rim>
  [[gnu::always_inline]] void add_fan(Index centre, const Rim&... rim) {
    const std::size_t count = (rim.size() + ...);
    if (count < 2) return;
    Index* out = indices.extend(1 + count);
    *out++ = centre;
    const auto append = [&](const auto& stretch) {
      for (const Index index : stretch) *out++ = index;
    };
    (append(rim), ...);
    end_run(Primitive::triangle_fan);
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
