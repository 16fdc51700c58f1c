#include "nurbs/trim/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nurbs/limits.hpp"
#include "nurbs/sample/step_sizes.hpp"
#include "nurbs/trim/trims.hpp"

namespace glung::nurbs {
namespace {

// Floats cannot hold more parts than this apart.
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

// A corner that points into the region and is not passed on the way up or down.
bool breaks_monotonicity(const Edge& in, const Edge& out) {
  return (double{in.to.y} - in.from.y) * (double{out.to.y} - out.from.y) <= 0 &&
         orientation(in.from, in.to, out.to) < 0;
}

// Divides seams and writes pieces into a layout, so that they meet without cracks.
class LayoutWriter {
 public:
  LayoutWriter(const Patches& patches, SurfaceLayout& layout)
      : patches_(patches), layout_(layout) {}

  // What follows is in this patch.
  void enter(PatchIndex patch) { patch_ = patch; }

  // Neighbouring patches divide their common side alike, as it has the same control points in both,
  // unless one of them is sampled by step counts.
  void divide_sides(Region region, const Steps& patch_steps, bool by_counts) {
    sides_may_disagree_ |= by_counts;
    const Box box = patches_.box(patch_);
    for (Edge& edge : region) {
      if (!edge.seam) continue;
      const Along& steps = patch_steps[edge.axis()];
      divide(edge, edge.line() == box[other(edge.axis())].low ? steps.low_side : steps.high_side);
    }
  }

  void divide_new_seams(const Cut& cut, float step) {
    for (const Region part : {cut.low, cut.high}) {
      for (Edge& edge : part) {
        if (edge.seam && edge.parts == 0) divide(edge, step);
      }
    }
  }

  // A cut within a patch makes vertices that whatever lies across the severed edges lacks. Another
  // piece is given them; another surface cannot be, so a filler puts the border back as it was.
  void mend_severed_edges(std::span<const Severed> severed, Axis axis, float position) {
    for (const auto& [edge, at] : severed) {
      if (!edge.seam) {
        add_filler(edge.from, edge.to, at);
      } else if (is_on_border(edge)) {
        add_filler_between_samples(edge, position);
      } else {
        layout_.junctions.push_back({axis, edge.line(), position});
      }
    }
  }

  void add_loops(const Loops& loops, const Steps& steps) {
    loops.for_each([&](std::span<const Edge> loop) { add_loop(loop, steps); });
  }

  void add_loop(std::span<const Edge> loop, const Steps& steps) {
    const Box box = bounds(loop);
    if (layout_.display == Display::outline_patch)
      return add_piece(Piece::Kind::outline, loop, box, {1, 1});
    if (area(loop) > 0) {
      add_piece(Piece::Kind::polygon, loop, box, lattice_cells(box, steps));
    } else if (box[along_u].length() == 0 || box[along_v].length() == 0) {
      // Rounding has laid a trim on a seam. The seam's samples must still be joined to the trim.
      add_piece(Piece::Kind::filler, loop, patches_.box(patch_), {1, 1});
    }
  }

  GLU_NG_INLINE void add_piece(Piece::Kind kind, std::span<const Edge> loop, const Box& box,
                               std::array<int, 2> cells) {
    budget_.spend((cells[along_u] + 1.0) * (cells[along_v] + 1.0));
    require_at_most(static_cast<double>(layout_.pieces.size() + layout_.edges.size()),
                    max_layout_entries);
    const auto distinct = [&](Axis axis) { return distinct_parts(cells[axis], box[axis]); };
    *layout_.pieces.extend(1) = {
        kind,       patch_, box, {distinct(along_u), distinct(along_v)}, layout_.edges.size(),
        loop.size()};
    std::ranges::copy(loop, layout_.edges.extend(loop.size()));
  }

  void finish() {
    if (sides_may_disagree_) share_all_samples();
    std::sort(layout_.junctions.begin(), layout_.junctions.end());
  }

 private:
  void add_filler_between_samples(const Edge& seam, float position) {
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

  void add_filler(Vec2f from, Vec2f to, Vec2f cut_end) {
    const std::array<Edge, 3> loop{{{from, to}, {to, cut_end}, {cut_end, from}}};
    add_piece(Piece::Kind::filler, loop, patches_.box(patch_), {1, 1});
  }

  GLU_NG_INLINE void divide(Edge& seam, float step) {
    seam.divided = seam.extent();
    const int parts = 1 + whole_segments(seam.divided.length() / step);
    budget_.spend(parts);
    seam.parts = distinct_parts(parts, seam.divided);
  }

  // Gives both pieces at a seam the samples of both.
  void share_all_samples() {
    for (const Edge& edge : layout_.edges) {
      if (!edge.seam || is_on_border(edge)) continue;
      require_at_most(static_cast<double>(layout_.junctions.size()), 2 * max_layout_entries);
      edge.for_each_sample([&](float sample) {
        layout_.junctions.push_back({edge.axis(), edge.line(), sample});
      });
    }
  }

  [[nodiscard]] bool is_on_border(const Edge& seam) const {
    const Interval domain = patches_.domain()[other(seam.axis())];
    return seam.line() == domain.low || seam.line() == domain.high;
  }

  const Patches& patches_;
  SurfaceLayout& layout_;
  PatchIndex patch_{};
  bool sides_may_disagree_ = false;
  VertexBudget budget_;
};

// Decides where a surface is cut: at knots, in halves, and into slabs that are monotone.
class Planner {
 public:
  Planner(const Patches& patches, const Settings& settings, SurfaceLayout& layout)
      : patches_(patches),
        settings_(settings),
        gauge_(patches, settings),
        writer_(patches, layout) {}

  Error plan(const Shape& shape) {
    if (!shape.loop_ends().empty()) {
      Edges kept;
      const Error error = apply_trims(shape, patches_, trim_spacing(shape.trims()), kept);
      if (error != Error::none) return error;
      cut_at_knots(kept, {0, 0}, {patches_.count(along_u), patches_.count(along_v)});
    } else if (settings_.method == Method::domain_distance && !outlines()) {
      for_each_patch([&](PatchIndex patch) { add_plain_lattice(patch); });
    } else {
      for_each_patch([&](PatchIndex patch) { add_whole_patch(patch); });
    }
    writer_.finish();
    return Error::none;
  }

 private:
  // What the gauge says of a whole patch.
  struct Reading {
    Steps steps;
    bool culled, crosses_infinity, halves;
  };

  [[nodiscard]] bool outlines() const { return settings_.display == Display::outline_patch; }

  template <class Visit>
  void for_each_patch(Visit visit) {
    for (std::size_t i = 0; i < patches_.count(along_u); ++i) {
      for (std::size_t j = 0; j < patches_.count(along_v); ++j) visit(PatchIndex{i, j});
    }
  }

  Reading read_patch(PatchIndex patch) {
    if (!readings_.empty())
      return readings_[patch[along_u] * patches_.count(along_v) + patch[along_v]];
    gauge_.measure(patch);
    return gauge_.culled() ? Reading{{}, true, false, false} : read_gauge();
  }

  Reading read_gauge() {
    const Steps steps = gauge_.surface_steps();
    return {steps, gauge_.culled(), gauge_.crosses_infinity(),
            !outlines() && gauge_.should_halve(steps[along_u].inner)};
  }

  // How far apart spline trims are sampled. All patches have a say, even those that are culled.
  float trim_spacing(std::span<const Spline> trims) {
    const auto [u, v] = patches_.domain();
    float spacing = 0.4f * std::min(u.length(), v.length());
    if (std::ranges::all_of(trims, &Spline::is_polyline)) return spacing;
    for_each_patch([&](PatchIndex patch) {
      gauge_.measure(patch);
      const Reading& reading = *readings_.extend(1) = read_gauge();
      for (const Axis axis : axes) {
        spacing = std::min(spacing,
                           reading.steps[axis].inner / std::min(gauge_.box()[axis].length(), 1.0f));
      }
    });
    return spacing;
  }

  void add_plain_lattice(PatchIndex patch) {
    const Box box = patches_.box(patch);
    const auto cells = [&](Axis axis) {
      return std::max(1, whole_segments(settings_.steps[axis] * box[axis].length()));
    };
    writer_.enter(patch);
    writer_.add_piece(Piece::Kind::lattice, {}, box, {cells(along_u), cells(along_v)});
  }

  void add_whole_patch(PatchIndex patch) {
    const Reading reading = read_patch(patch);
    if (reading.culled) return;
    const Box box = patches_.box(patch);
    std::array border = border_of(box);
    writer_.enter(patch);
    writer_.divide_sides(border, reading.steps, reading.crosses_infinity);
    if (reading.halves) return halve(border, gauge_, along_v);
    if (outlines()) return writer_.add_loop(border, reading.steps);
    writer_.add_piece(Piece::Kind::polygon, border, box, lattice_cells(box, reading.steps));
  }

  void add_trimmed_patch(PatchIndex patch, Region region) {
    const Reading reading = read_patch(patch);
    if (reading.culled) return;
    writer_.enter(patch);
    writer_.divide_sides(region, reading.steps, reading.crosses_infinity);
    if (outlines()) return writer_.add_loops(Loops(region), reading.steps);
    if (!reading.halves) return make_monotone(region, reading.steps);
    gauge_.measure(patch);
    halve(region, gauge_, along_v);
  }

  // Bisects, so that an edge is handled only a few times however many patches there are.
  void cut_at_knots(Region region, PatchIndex first, PatchIndex end) {
    if (region.empty()) return;
    const Axis axis = end[along_u] - first[along_u] > 1 ? along_u : along_v;
    if (end[axis] - first[axis] == 1) return add_trimmed_patch(first, region);
    PatchIndex low_end = end;
    PatchIndex high_first = first;
    low_end[axis] = high_first[axis] = (first[axis] + end[axis]) / 2;
    const Cut cut(region, axis, patches_.breaks(axis)[low_end[axis]]);
    cut_at_knots(cut.low, first, low_end);
    cut_at_knots(cut.high, high_first, end);
  }

  void halve(Region region, const Gauge& whole, Axis axis) {
    // The cut goes through a corner of a trim that only rounding keeps from the middle.
    const float middle = whole.box()[axis].middle();
    const float reach = patches_.domain()[axis].rounding_reach();
    float position = middle;
    for (const Edge& edge : region) {
      const float corner = coordinate(edge.from, axis);
      if (!edge.seam && std::abs(corner - middle) <= reach) position = corner;
    }
    const Cut cut(region, axis, position);
    writer_.mend_severed_edges(cut.severed, axis, position);
    Gauge half(patches_, settings_);
    for (const End end : ends) {
      half.measure_half(whole, axis, end);
      const Steps steps = half.surface_steps();
      if (end == End::low) writer_.divide_new_seams(cut, steps[other(axis)].high_side);
      const Region part = end == End::low ? cut.low : cut.high;
      if (part.empty() || half.culled()) continue;
      half.should_halve(steps[along_u].inner) ? halve(part, half, other(axis))
                                              : make_monotone(part, steps);
    }
  }

  void make_monotone(Region region, const Steps& steps) {
    Loops loops(region);
    Buffer<float, 16> cuts;
    loops.for_each([&](std::span<const Edge> loop) {
      const Edge* previous = &loop.back();
      for (const Edge& edge : loop) {
        if (breaks_monotonicity(*std::exchange(previous, &edge), edge)) cuts.push_back(edge.from.x);
      }
    });
    if (cuts.empty()) return writer_.add_loops(loops, steps);
    std::ranges::sort(cuts);
    cut_into_slabs(loops.all(), {cuts.begin(), std::unique(cuts.begin(), cuts.end())}, steps);
  }

  // `cuts` are rising values of u.
  void cut_into_slabs(Region region, std::span<const float> cuts, const Steps& steps) {
    if (cuts.empty()) return writer_.add_loops(Loops(region), steps);
    const std::size_t middle = cuts.size() / 2;
    const Cut cut(region, along_u, cuts[middle]);
    writer_.mend_severed_edges(cut.severed, along_u, cuts[middle]);
    writer_.divide_new_seams(cut, steps[along_v].inner);
    cut_into_slabs(cut.low, cuts.first(middle), steps);
    cut_into_slabs(cut.high, cuts.subspan(middle + 1), steps);
  }

  const Patches& patches_;
  const Settings& settings_;
  Gauge gauge_;
  Buffer<Reading, 32> readings_;  // of all patches, if the trims needed them
  LayoutWriter writer_;
};

}  // namespace

SurfaceLayout::SurfaceLayout(const Patches& patches, const Shape& shape, const Settings& settings)
    : trimmed(!shape.loop_ends().empty()), display(settings.display) {
  if (patches.empty() || wholly_culled(patches, settings)) return;
  if (const BezierMap* positions = patches.find(Attribute::position)) order = positions->order;
  error = Planner(patches, settings, *this).plan(shape);
}

std::size_t SurfaceLayout::least_vertices() const {
  double count = 0;
  for (const Piece& piece : pieces) {
    const auto [columns, rows] = piece.cells;
    if (piece.kind == Piece::Kind::lattice) count += 1.0 * columns * rows;
    if (piece.kind != Piece::Kind::polygon) continue;
    // Its share of the lattice's inner points, and of each seam's samples the half.
    const auto [u, v] = piece.box;
    count += (columns - 1.0) * (rows - 1.0) * area(border(piece)) / u.length() / v.length();
    for (const Edge& edge : border(piece)) {
      if (edge.seam) count += 0.5 * edge.parts * edge.extent().length() / edge.divided.length();
    }
  }
  return static_cast<std::size_t>(std::min(max_vertices, count));
}

}  // namespace glung::nurbs
