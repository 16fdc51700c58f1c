#include "nurbs/mesh/layout_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/invariant.hpp"

namespace glung::nurbs {
namespace {

// Limits a number of parts to as many as floats can keep well apart.
int distinct_parts(int parts, Interval span) {
  const float least = 16 * span.resolution();
  if (static_cast<float>(parts) * least <= span.length()) return parts;
  return std::max(1, whole_segments(span.length() / least));
}

// Mesa gives u one cell more than v.
std::array<int, 2> lattice_cells(const Box& box, const Steps& steps) {
  const float u_step = steps[along_u].inner;
  const float v_step = steps[along_v].inner;
  const float width = box[along_u].length();
  const float height = box[along_v].length();
  return {width < u_step ? 1 : 2 + whole_segments(width / u_step),
          height <= v_step ? 1 : 1 + whole_segments(height / v_step)};
}

}  // namespace

void LayoutWriter::divide_sides(Region region, const Steps& patch_steps, bool by_counts) {
  sides_may_disagree_ |= by_counts;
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
      add_piece(Piece::Kind::outline, loop, box, {1, 1});
    } else if (area(loop) > 0) {
      add_piece(Piece::Kind::polygon, loop, box, lattice_cells(box, steps));
    } else if (box[along_u].length() == 0 || box[along_v].length() == 0) {
      // Rounding has laid a trim on a seam. The seam's samples must still be joined to the trim.
      add_piece(Piece::Kind::filler, loop, patches_.box(patch_), {1, 1});
    }
  });
}

void LayoutWriter::add_whole_patch(std::span<const Edge> border, const Steps& steps) {
  const Box box = patches_.box(patch_);
  if (layout_.settings.display == Display::outline_patch)
    return add_piece(Piece::Kind::outline, border, box, {1, 1});
  add_piece(Piece::Kind::polygon, border, box, lattice_cells(box, steps));
}

void LayoutWriter::add_piece(Piece::Kind kind, std::span<const Edge> loop, const Box& box,
                             std::array<int, 2> cells) {
  budget_.spend((cells[along_u] + 1.0) * (cells[along_v] + 1.0));
  require_at_most(static_cast<double>(layout_.pieces.size() + layout_.edges.size()),
                  max_layout_entries);
  const auto distinct = [&](Axis axis) { return distinct_parts(cells[axis], box[axis]); };
  *layout_.pieces.extend(1) = {
      kind, patch_, box, {distinct(along_u), distinct(along_v)}, layout_.edges.size(), loop.size()};
  std::ranges::copy(loop, layout_.edges.extend(loop.size()));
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
  add_piece(Piece::Kind::filler, loop, patches_.box(patch_), {1, 1});
}

void LayoutWriter::divide(Edge& seam, float step) {
  GLU_NG_ASSERT(seam.from.x == seam.to.x || seam.from.y == seam.to.y);
  seam.divided = seam.extent();
  const int parts = 1 + whole_segments(seam.divided.length() / step);
  budget_.spend(parts);
  seam.parts = distinct_parts(parts, seam.divided);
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
