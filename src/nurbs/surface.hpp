// Cuts a surface into pieces that are monotone in v and lie within one patch, where Mesa cuts it.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "nurbs/bezier.hpp"
#include "nurbs/region.hpp"
#include "nurbs/settings.hpp"

namespace glung::nurbs {

struct Piece {
  enum class Kind {
    polygon,  // a lattice, joined to a border
    lattice,  // with no border of its own
    outline,
    // A polygon that is flat in parameter space, and closes the gap between two ways to sample one
    // line. A cut that ends on the surface's border adds a vertex that the next surface lacks.
    filler,
  };

  Kind kind;
  PatchIndex patch;
  Box box;
  std::array<int, 2> cells;            // of the lattice over the box
  std::size_t first_edge, edge_count;  // its border: a loop in the layout's edges
};

// Where a cut ends on a seam within the surface. The piece across that seam gets a vertex there
// too.
struct Junction {
  Axis axis;  // of the seam
  float line, position;

  friend bool operator<(const Junction& a, const Junction& b) {
    if (a.axis != b.axis) return a.axis < b.axis;
    return a.line != b.line ? a.line < b.line : a.position < b.position;
  }
};

struct Layout {
  Error error = Error::none;
  bool trimmed = false;
  std::array<int, 2> order{};  // of the vertex map
  Display display = Display::fill;
  std::vector<Piece> pieces;  // by patch, with u in the outer loop
  std::vector<Edge> edges;
  std::vector<Junction> junctions;  // sorted
};

// The trims are used up.
Layout lay_out_surface(const Patches& patches, std::span<TrimLoop> trims, const Settings& settings);

}  // namespace glung::nurbs
