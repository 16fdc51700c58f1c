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
  PatchIndex patch;
  Box box;
  std::array<int, 2> cells;  // of the lattice over the box
  // Its border, a loop in the layout's edges. A piece with none is its lattice and nothing else.
  std::size_t first_edge = 0, edge_count = 0;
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
