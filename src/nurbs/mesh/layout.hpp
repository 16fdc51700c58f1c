// A sampled curve or surface, which the callbacks, GL's evaluators and the porting API all draw.
// Every limit is checked in making it, so a shape is refused before any of it is drawn.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "nurbs/error.hpp"
#include "nurbs/sample/curve.hpp"
#include "nurbs/sample/probe.hpp"
#include "nurbs/spline/bezier.hpp"
#include "nurbs/trim/region.hpp"

namespace glung::nurbs {

// A part of a surface that lies within one patch.
struct Piece {
  enum class Kind {
    polygon,  // a lattice, joined to a border
    lattice,  // with no border of its own
    region,   // any loops, with no lattice
    outline,
    // A polygon that is flat in parameter space, and closes the gap between two ways to sample one
    // line. A cut that ends on the surface's border adds a vertex that the next surface lacks.
    filler,
  };

  // Which of its triangles are measured against the tolerance.
  enum class Check {
    none,
    border,  // all but the lattice, which Mesa's rules vouch for
    all,
  };

  Kind kind;
  PatchIndex patch;
  Box box;
  std::array<int, 2> cells;            // of the lattice over the box
  std::size_t first_edge, edge_count;  // its border, among the layout's edges
  Check check;
  Vec2f steps;  // that its lattice was made for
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
  Layout(Shape shape, const Settings& chosen);

  [[nodiscard]] std::span<const Edge> border(const Piece& piece) const {
    return {edges.begin() + piece.first_edge, piece.edge_count};
  }
  // A lower bound on the vertices of its mesh, unless some coincide.
  [[nodiscard]] std::size_t least_vertices() const;

  const Settings settings;
  const bool is_curve, is_trimmed;
  const Patches patches;
  Error error = Error::none;      // which need not keep it from being drawn
  bool is_fitted = false;         // sampled by what the surface needs, and not by Mesa's rules
  std::unique_ptr<Probe> probe;   // null if there is nothing to measure
  LineStrips strips;              // of a curve
  PooledBuffer<Piece, 1> pieces;  // by patch, with u in the outer loop
  PooledBuffer<Edge, 1> edges;
  PooledBuffer<Junction, 1> junctions;  // sorted
};

}  // namespace glung::nurbs
