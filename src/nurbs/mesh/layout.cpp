#include "nurbs/mesh/layout.hpp"

#include <algorithm>

#include "nurbs/limits.hpp"
#include "nurbs/mesh/planner.hpp"
#include "nurbs/sample/step_sizes.hpp"

namespace glung::nurbs {

Layout::Layout(Shape shape, const Settings& chosen)
    : settings(chosen),
      is_curve(shape.maps.front().basis[along_v].knots.empty()),
      is_trimmed(!shape.loop_ends.empty()),
      patches(shape.maps) {
  if (patches.empty() || wholly_culled(patches, settings)) return;
  error = is_curve ? sample_curve(patches, settings, strips) : plan_surface(shape, *this);
}

std::size_t Layout::least_vertices() const {
  double count = 0;
  for (const LineStrip& strip : strips) count += strip.samples.cells();
  for (const Piece& piece : pieces) {
    const auto [columns, rows] = piece.cells;
    if (piece.kind == Piece::Kind::lattice) count += 1.0 * columns * rows;
    if (piece.kind != Piece::Kind::polygon && piece.kind != Piece::Kind::region) continue;
    // A piece has its share of the lattice's inner points, and half of each seam's samples.
    const auto [u, v] = piece.box;
    count += (columns - 1.0) * (rows - 1.0) * area(border(piece)) / u.length() / v.length();
    for (const Edge& edge : border(piece)) {
      if (edge.seam) count += 0.5 * edge.parts * edge.extent().length() / edge.divided.length();
    }
  }
  return static_cast<std::size_t>(std::min(max_vertices, count));
}

}  // namespace glung::nurbs
