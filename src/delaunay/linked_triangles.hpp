// Triangles that know their neighbours, so that edges can be flipped and points put in. They know
// nothing of geometry, and serve NURBS too.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"

namespace glung::delaunay {

using Index = std::uint32_t;
using Indices = Buffer<Index, 256>;

inline constexpr Index none = ~Index{0};

// Half-edge 3t + i runs from corner i of triangle t to the next, counter-clockwise.
inline Index next(Index half_edge) {
  return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

inline Index previous(Index half_edge) {
  return half_edge % 3 == 0 ? half_edge + 2 : half_edge - 1;
}

// Looks through a hash table with open addressing, for the first slot that is free or matches.
template <class Matches>
Index& find_slot(Indices& table, std::uint64_t key, Matches matches) {
  for (auto hash = static_cast<std::size_t>((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32);;
       ++hash) {
    Index& slot = table[hash & (table.size() - 1)];
    if (slot == none || matches(slot)) return slot;
  }
}

class LinkedTriangles {
 public:
  // An edge of a hole that is to be filled again: where it starts, and its twin outside.
  struct Side {
    Index from, twin;
  };

  [[nodiscard]] Index size() const { return static_cast<Index>(corners.size() / 3); }
  [[nodiscard]] Index from(Index half_edge) const { return corners[half_edge]; }
  [[nodiscard]] Index to(Index half_edge) const { return corners[next(half_edge)]; }
  [[nodiscard]] Index apex(Index half_edge) const { return corners[previous(half_edge)]; }
  [[nodiscard]] Side side(Index half_edge) const { return {corners[half_edge], twins[half_edge]}; }

  // Where several points are in one place, the corners take the first. `firsts` gets that for each
  // point. key(point) is the same for points that are equal.
  template <class Points, class Key>
  void weld(const Points& points, Key key, Indices& firsts) {
    table_.assign(std::bit_ceil(2 * points.size()), none);
    firsts.resize(points.size());
    for (Index i = 0; i < firsts.size(); ++i) {
      Index& slot = find_slot(table_, key(points[i]),
                              [&](Index other) { return points[other] == points[i]; });
      firsts[i] = slot = std::min(slot, i);
    }
    for (Index& corner : corners) corner = firsts[corner];
  }

  // Finds the twins.
  void link();
  // A half-edge between two points, either way, or none. Only until the triangles change.
  Index find(Index a, Index b);

  void join(Index half_edge, Index twin) {
    twins[half_edge] = twin;
    if (twin != none) twins[twin] = half_edge;
  }
  void cut(Index half_edge) {
    if (twins[half_edge] != none) twins[twins[half_edge]] = none;
    twins[half_edge] = none;
  }
  // Returns the number of a new triangle, which is still to be set.
  Index add() {
    twins.extend(3);
    corners.extend(3);
    return size() - 1;
  }

  // Both put the half-edges round what they have changed among the suspects.
  void flip(Index half_edge);
  // Joins each side of a hole to a point, with as many triangles.
  void fill_with_star(Index centre, std::span<const Side> sides, std::span<const Index> triangles);

  Indices corners, twins;  // by half-edge; one on the border has no twin
  Indices suspects;        // half-edges that may need a flip

 private:
  Indices table_;
};

}  // namespace glung::delaunay
