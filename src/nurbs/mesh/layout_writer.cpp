#include "nurbs/mesh/layout_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/invariant.hpp"

namespace glung::nurbs {
namespace {

// A larger lattice is left to the bounds, since checking it would hold all of it in memory.
constexpr double max_checked_cells = 1 << 16;

bool is_trimmed_by_error(const Layout& layout) {
  return layout.is_trimmed && layout.settings.criterion() == Criterion::error;
}

// Mesa's bounds hold for a lattice while the weights of a patch differ no more than on a torus. But
// its bound on the error of a ruled patch has nothing to spare.
float weights_for_lattice(const Layout& layout) {
  const bool is_tight = is_trimmed_by_error(layout) &&
                        std::ranges::min(layout.patches.find(Attribute::position)->order) == 2;
  return is_tight ? 1 : 4.5f;
}

}  // namespace

LayoutWriter::LayoutWriter(Layout& layout)
    : patches_(layout.patches),
      layout_(layout),
      has_tolerance_(patches_.find(Attribute::position) != nullptr &&
                     layout.settings.criterion() != Criterion::steps),
      checks_lattices_(has_tolerance_ && has_uneven_weights(patches_, weights_for_lattice(layout))),
      checks_sides_(checks_lattices_ || (has_tolerance_ && layout.is_trimmed &&
                                         (has_uneven_weights(patches_, 1) ||
                                          is_foreshortened(patches_, layout.settings)))) {
  layout.pieces.reserve(32);
  layout.edges.reserve(128);
}

void LayoutWriter::enter(PatchIndex patch, bool crosses_infinity) {
  patch_ = patch;
  crosses_infinity_ = crosses_infinity;
  sides_may_disagree_ |= crosses_infinity;
}

void LayoutWriter::divide_sides(Region region, const Steps& patch_steps) {
  const Box box = patches_.box(patch_);
  for (Edge& edge : region) {
    if (!edge.seam) continue;
    const AxisValues& steps = patch_steps[edge.axis()];
    divide(edge, edge.line() == box[other(edge.axis())].low ? steps.low_side : steps.high_side);
  }
}

void LayoutWriter::divide_new_seams(const Cut& cut, float step) {
  for (const Region part : {cut.low, cut.high}) {
    for (Edge& edge : part) {
      if (edge.seam && edge.parts == 0) divide(edge, step);
    }
  }
}

void LayoutWriter::mend_split_edges(const Cut& cut, Axis axis, float position) {
  for (const auto& [edge, at] : cut.split_edges) {
    if (!edge.seam) {
      add_filler(edge.from, edge.to, at);
    } else if (is_on_border(edge)) {
      add_filler_between_samples(edge, position);
    } else {
      layout_.junctions.push_back({axis, edge.line(), position});
    }
  }
}

void LayoutWriter::add_loops(const Loops& loops, const Steps& steps) {
  loops.for_each([&](std::span<const Edge> loop) {
    const Box box = bounds(loop);
    if (layout_.settings.display == Display::outline_patch) {
      add_piece(Piece::Kind::outline, loop, box);
    } else if (area(loop) > 0) {
      add_meshed(Piece::Kind::polygon, loop, box, steps);
    } else if (box[along_u].length() == 0 || box[along_v].length() == 0) {
      // Rounding has laid a trim on a seam. The seam's samples must still be joined to the trim.
      add_piece(Piece::Kind::filler, loop, patches_.box(patch_));
    }
  });
}

void LayoutWriter::add_whole_patch(std::span<const Edge> border, const Steps& steps) {
  const Box box = patches_.box(patch_);
  if (layout_.settings.display == Display::outline_patch) {
    add_piece(Piece::Kind::outline, border, box);
  } else {
    add_meshed(Piece::Kind::polygon, border, box, steps);
  }
}

void LayoutWriter::add_region(std::span<const Edge> loops, const Steps& steps) {
  if (area(loops) > 0) add_meshed(Piece::Kind::region, loops, bounds(loops), steps);
}

void LayoutWriter::add_lattice(std::array<int, 2> cells) {
  add_piece(Piece::Kind::lattice, {}, patches_.box(patch_), cells);
}

void LayoutWriter::add_meshed(Piece::Kind kind, std::span<const Edge> border, const Box& box,
                              const Steps& steps) {
  const auto count = layout_.is_fitted ? fitted_cells : mesa_cells;
  const auto [columns, rows] = count(box, steps);
  Piece& piece = add_piece(kind, border, box, {whole_segments(columns), whole_segments(rows)});
  piece.steps = {steps[along_u].inner, steps[along_v].inner};
  piece.check = check_for(piece);
  if (piece.check != Piece::Check::none && has_tolerance_) probe();
}

Piece& LayoutWriter::add_piece(Piece::Kind kind, std::span<const Edge> border, const Box& box,
                               std::array<int, 2> cells) {
  budget_.spend((cells[along_u] + 1.0) * (cells[along_v] + 1.0));
  require_at_most(static_cast<double>(layout_.pieces.size() + layout_.edges.size()),
                  max_layout_entries);
  Piece& piece = *layout_.pieces.extend(1) = {
      kind, patch_, box, {}, layout_.edges.size(), border.size(), Piece::Check::none, {}};
  for (const Axis axis : axes) piece.cells[axis] = box[axis].distinct_parts(cells[axis]);
  std::ranges::copy(border, layout_.edges.extend(border.size()));
  return piece;
}

Piece::Check LayoutWriter::check_for(const Piece& piece) const {
  const auto [columns, rows] = piece.cells;
  if (crosses_infinity_) return Piece::Check::none;
  if (layout_.is_fitted || (checks_lattices_ && 1.0 * columns * rows <= max_checked_cells))
    return Piece::Check::all;
  if (is_trimmed_by_error(layout_)) return Piece::Check::border;
  // Mesa's frame round a whole lattice is sound enough. Its joins across a rectangle without one
  // may not be.
  const bool is_whole =
      piece.edge_count == 4 && std::ranges::all_of(layout_.border(piece), &Edge::seam);
  if (is_whole && columns > 1 && rows > 1) return Piece::Check::none;
  return layout_.is_trimmed || has_tolerance_ ? Piece::Check::border : Piece::Check::none;
}

Probe& LayoutWriter::probe() {
  if (!layout_.probe) layout_.probe = std::make_unique<Probe>(patches_, layout_.settings);
  return *layout_.probe;
}

void LayoutWriter::finish() {
  if (sides_may_disagree_) share_all_samples();
  std::sort(layout_.junctions.begin(), layout_.junctions.end());
}

void LayoutWriter::add_filler_between_samples(const Edge& seam, float position) {
  Interval gap = seam.extent();
  bool replaces_sample = false;
  seam.for_each_sample([&](float sample) {
    if (sample < position) gap.low = sample;
    if (sample > position) gap.high = std::min(gap.high, sample);
    const float reach = seam.divided.rounding_reach();
    replaces_sample |= sample + reach >= position && sample - reach <= position;
  });
  if (replaces_sample) return;
  if (coordinate(seam.from, seam.axis()) > position) std::swap(gap.low, gap.high);
  const auto on_seam = [&](float along) { return point_on(seam.axis(), along, seam.line()); };
  add_filler(on_seam(gap.low), on_seam(gap.high), on_seam(position));
}

void LayoutWriter::add_filler(Vec2f from, Vec2f to, Vec2f cut_end) {
  const std::array<Edge, 3> loop{{{from, to}, {to, cut_end}, {cut_end, from}}};
  add_piece(Piece::Kind::filler, loop, patches_.box(patch_));
}

void LayoutWriter::divide(Edge& seam, float step) {
  GLU_NG_ASSERT(seam.from.x == seam.to.x || seam.from.y == seam.to.y);
  seam.divided = seam.extent();
  int parts = layout_.is_fitted ? 1 : 1 + whole_segments(seam.divided.length() / step);
  if (layout_.is_fitted || (checks_sides_ && !crosses_infinity_)) {
    parts = probe().even_parts(patch_, seam.axis(), seam.line(), seam.divided, parts,
                               layout_.is_fitted ? Probe::Aim::fitted : Probe::Aim::mesa_side);
  }
  budget_.spend(parts);
  seam.parts = seam.divided.distinct_parts(parts);
}

// Gives both pieces at a seam the samples of both.
void LayoutWriter::share_all_samples() {
  for (const Edge& edge : layout_.edges) {
    if (!edge.seam || is_on_border(edge)) continue;
    require_at_most(static_cast<double>(layout_.junctions.size()), 2 * max_layout_entries);
    edge.for_each_sample([&](float sample) {
      layout_.junctions.push_back({edge.axis(), edge.line(), sample});
    });
  }
}

bool LayoutWriter::is_on_border(const Edge& seam) const {
  const Interval domain = patches_.domain()[other(seam.axis())];
  return seam.line() == domain.low || seam.line() == domain.high;
}

}  // namespace glung::nurbs
