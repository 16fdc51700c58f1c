// Cuts a surface into pieces that are monotone in v and lie within one patch, where Mesa cuts it.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "nurbs/error.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/bezier.hpp"
#include "nurbs/trim/region.hpp"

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

struct SurfaceLayout {
  // The shape's trims are overwritten, and are not needed afterwards.
  SurfaceLayout(const Patches& patches, const Shape& shape, const Settings& settings);

  [[nodiscard]] std::span<const Edge> border(const Piece& piece) const {
    return {edges.begin() + piece.first_edge, piece.edge_count};
  }
  // A mesh of it has no fewer, unless some coincide.
  [[nodiscard]] std::size_t least_vertices() const;

  Error error = Error::none;  // of the trims; if there is one, there are no pieces
  bool trimmed;
  Display display;
  std::array<int, 2> order{};  // of the vertex map
  Buffer<Piece, 32> pieces;    // by patch, with u in the outer loop
  Buffer<Edge, 128> edges;
  Buffer<Junction, 16> junctions;  // sorted
};

}  // namespace glung::nurbs
