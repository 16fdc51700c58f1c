// Edges are flipped until no triangle's circle holds its neighbour's corner: C. Lawson, "Software
// for C1 surface interpolation", 1977.
#pragma once

#include <cstdint>
#include <span>

#include "delaunay/linked_triangles.hpp"
#include "delaunay/predicates.hpp"

namespace glung::delaunay {

inline constexpr std::uint64_t any_number = ~std::uint64_t{0};

// Returns false if it takes more flips than that; it can then be called again.
//
// Each flip lowers the triangles' lift onto a paraboloid, so it ends even if rounding has left some
// of them reversed. A flat triangle's middle corner is in its neighbour's circle, so those go too.
inline bool flip_suspects(LinkedTriangles& mesh, std::span<const Point> points,
                          std::uint64_t most_flips) {
  while (!mesh.suspects.empty()) {
    if (most_flips == 0) return false;
    const Index edge = mesh.suspects.back();
    mesh.suspects.pop_back();
    if (mesh.twins[edge] == none) continue;
    const Point a = points[mesh.from(edge)], b = points[mesh.to(edge)];
    const Point c = points[mesh.apex(edge)], d = points[mesh.apex(mesh.twins[edge])];
    if (!is_in_circle(a, b, c, d) || turn(c, a, d) <= 0 || turn(d, b, c) <= 0) continue;
    mesh.flip(edge);
    --most_flips;
  }
  return true;
}

}  // namespace glung::delaunay
