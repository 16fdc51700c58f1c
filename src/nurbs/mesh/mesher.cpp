#include "nurbs/mesh/mesher.hpp"

#include <algorithm>
#include <compare>
#include <utility>

#include "nurbs/limits.hpp"
#include "nurbs/pool.hpp"
#include "tess/tessellator.hpp"

namespace glung::nurbs {

Mesher::Mesher(const Layout& layout) : layout_(layout) {
  if (const BezierMap* positions = layout.patches.find(Attribute::position))
    order_ = positions->order;
}

const PieceMesh& Mesher::mesh(const Piece& piece) {
  mesh_.clear();
  const auto [u, v] = piece.box;
  mesh_.columns = Grid(u.low, u.high, piece.cells[along_u]);
  mesh_.rows = Grid(v.high, v.low, piece.cells[along_v]);
  const auto loop = layout_.border(piece);
  switch (piece.kind) {
    case Piece::Kind::lattice: mesh_.add_whole_lattice(); break;
    case Piece::Kind::outline: outline(loop); break;
    case Piece::Kind::polygon: fill(loop, piece.box); break;
    case Piece::Kind::filler: fan(loop); break;
    case Piece::Kind::region:
      add_border(loop);
      fill_region();
      break;
  }
  if (piece.check != Piece::Check::none) refiner_.refine(piece, loop_ends_);
  return mesh_;
}

// Adds the points between the ends of a seam: its samples, and the ends of the neighbour's cuts. A
// sample within rounding of such an end is left out, by the pieces on both sides of the seam.
GLU_NG_INLINE void Mesher::add_samples(const Edge& seam) {
  const Axis axis = seam.axis();
  const float line = seam.line();
  const Interval extent = seam.extent();
  const float reach = seam.divided.rounding_reach();
  const std::size_t first = mesh_.points.size();

  const auto& all = layout_.junctions;
  auto junction = std::upper_bound(all.begin(), all.end(), Junction{axis, line, extent.low});
  const auto end = std::lower_bound(junction, all.end(), Junction{axis, line, extent.high});
  float latest_cut = extent.low;
  const auto add_junctions_up_to = [&](float position) {
    for (; junction != end && junction->position <= position; ++junction) {
      if (junction->position == latest_cut) continue;
      latest_cut = junction->position;
      mesh_.add_point(point_on(axis, latest_cut, line));
    }
  };
  seam.for_each_sample([&](float sample) {
    add_junctions_up_to(sample + reach);
    if (sample - reach > latest_cut) mesh_.add_point(point_on(axis, sample, line));
  });
  add_junctions_up_to(extent.high);
  if (coordinate(seam.from, axis) == extent.high)
    std::reverse(mesh_.points.begin() + first, mesh_.points.end());
}

// The edges are in order, loop by loop.
void Mesher::add_border(std::span<const Edge> loops) {
  loop_ends_.clear();
  for (std::size_t i = 0; i < loops.size(); ++i) {
    mesh_.add_point(loops[i].from);
    if (loops[i].seam) add_samples(loops[i]);
    if (i + 1 == loops.size() || loops[i + 1].from != loops[i].to)
      loop_ends_.push_back(static_cast<Index>(mesh_.points.size()));
  }
}

// Makes one primitive of the points that are in none yet.
void Mesher::join_new_points(Primitive primitive) {
  while (mesh_.indices.size() < mesh_.points.size())
    mesh_.indices.push_back(static_cast<Index>(mesh_.indices.size()));
  mesh_.end_run(primitive);
}

void Mesher::fan(std::span<const Edge> loop) {
  add_border(loop);
  if (mesh_.points.size() >= 3) join_new_points(Primitive::triangle_fan);
}

void Mesher::fill(std::span<const Edge> loop, const Box& box) {
  add_border(loop);
  if (layout_.is_fitted && (mesh_.columns.cells() == 1 || mesh_.rows.cells() == 1)) {
    // Triangles should lie across the direction that has more steps, as on a surface that is ruled.
    return polygons_.mesh(box, mesh_.columns.cells() > 1 ? std::array{3, 2} : std::array{2, 3});
  }
  const auto is_on_box = [u = box[along_u], v = box[along_v]](const Edge& edge) {
    if (edge.from.x == edge.to.x) return edge.to.x == u.low || edge.to.x == u.high;
    return edge.from.y == edge.to.y && (edge.to.y == v.low || edge.to.y == v.high);
  };
  if (!std::ranges::all_of(loop, is_on_box) || !rectangles_.mesh(box)) polygons_.mesh(box, order_);
}

// Any triangles will do, since the refiner flips them and adds the inner points.
void Mesher::fill_region() {
  PooledVector<Vec3d> points;
  points.reserve(mesh_.points.size());
  for (const Vec2f point : mesh_.points) points.push_back({point.x, point.y, 0});
  tess::Tessellator tessellator;
  const tess::Polygon polygon{
      points, loop_ends_, tess::WindingRule::positive, {0, 0, 1}, /*allow_fan=*/false};
  if (tessellator.tessellate(polygon, tess::Output::triangles) == tess::Status::too_large)
    throw LimitPassed();
  const tess::Tessellation& result = tessellator.result();
  for (const tess::Crossing& crossing : result.crossings)
    mesh_.add_point(
        {static_cast<float>(crossing.position.x), static_cast<float>(crossing.position.y)});
  for (std::size_t i = 0; i < result.indices.size(); i += 3)
    mesh_.add_fan(result.indices[i], result.indices.subspan(i + 1, 2));
}

// Mesa goes clockwise, with a strip for each seam and for each stretch of trim that keeps its
// heading. Both show: in which pixels some drivers light, and in where a stipple starts again.
void Mesher::outline(std::span<const Edge> loop) {
  const auto heading = [](const Edge& edge) {
    return std::pair(edge.to.x <=> edge.from.x, edge.to.y <=> edge.from.y);
  };
  for (std::size_t i = loop.size(); i-- > 0;) {
    Edge edge = loop[i];
    std::swap(edge.from, edge.to);
    mesh_.add_point(edge.from);
    if (edge.seam) add_samples(edge);
    if (!edge.seam && i > 0 && !loop[i - 1].seam && heading(loop[i - 1]) == heading(loop[i]))
      continue;
    mesh_.add_point(edge.to);
    join_new_points(Primitive::line_strip);
  }
}

}  // namespace glung::nurbs
