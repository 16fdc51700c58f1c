#include "nurbs/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nurbs/gauge.hpp"
#include "nurbs/limits.hpp"
#include "nurbs/trims.hpp"

namespace glung::nurbs {
namespace {

using Steps = std::array<float, 2>;

// Floats cannot hold more parts than this apart.
int distinct_parts(int parts, Interval span) {
  const float least = 16 * resolution(span);
  if (static_cast<float>(parts) * least <= span.length()) return parts;
  return std::max(1, whole_segments(span.length() / least));
}

// Mesa gives u one cell more than v.
std::array<int, 2> lattice_cells(const Box& box, Steps steps) {
  const float width = box[along_u].length();
  const float height = box[along_v].length();
  return {width < steps[along_u] ? 1 : 2 + whole_segments(width / steps[along_u]),
          height <= steps[along_v] ? 1 : 1 + whole_segments(height / steps[along_v])};
}

// A corner that points into the region and is not passed on the way up or down.
bool breaks_monotonicity(const Edge& in, const Edge& out) {
  return (double{in.to.y} - in.from.y) * (double{out.to.y} - out.from.y) <= 0 &&
         orientation(in.from, in.to, out.to) < 0;
}

template <class Visit>
void for_each_loop(Region& region, Visit visit) {
  std::size_t first = 0;
  for (const std::size_t end : chain(region)) {
    visit(std::span<const Edge>(region).subspan(first, end - first));
    first = end;
  }
}

class Planner {
 public:
  Planner(const Patches& patches, const Settings& settings)
      : patches_(patches), settings_(settings), gauge_(patches, settings) {}

  Layout plan(std::span<TrimLoop> trims) && {
    layout_.trimmed = !trims.empty();
    if (const BezierMap* positions = patches_.find(Attribute::position))
      layout_.order = positions->order;
    layout_.display = settings_.display;
    const PatchIndex counts{patches_.count(along_u), patches_.count(along_v)};
    layout_.pieces.reserve(counts[along_u] * counts[along_v]);
    if (layout_.trimmed) {
      Trimmed trimmed = apply_trims(trims, patches_, trim_spacing(trims));
      layout_.error = trimmed.error;
      cut_at_knots(std::move(trimmed.region), {0, 0}, counts);
    } else if (settings_.method != Method::domain_distance || outlines()) {
      layout_.edges.reserve(4 * layout_.pieces.capacity());
      for_each_patch([&] { add_whole_patch(); });
    } else if (!wholly_culled(patches_, settings_)) {
      for_each_patch([&] { add_plain_lattice(); });
    }
    if (sides_may_disagree_) share_all_samples();
    std::sort(layout_.junctions.begin(), layout_.junctions.end());
    return std::move(layout_);
  }

 private:
  [[nodiscard]] bool outlines() const { return settings_.display == Display::outline_patch; }

  template <class Visit>
  void for_each_patch(Visit visit) {
    for (patch_[along_u] = 0; patch_[along_u] < patches_.count(along_u); ++patch_[along_u]) {
      for (patch_[along_v] = 0; patch_[along_v] < patches_.count(along_v); ++patch_[along_v])
        visit();
    }
  }

  float trim_spacing(std::span<const TrimLoop> trims) {
    const auto is_spline = [](const auto& curve) { return std::holds_alternative<Spline>(curve); };
    const auto has_spline = [&](const TrimLoop& loop) {
      return std::ranges::any_of(loop, is_spline);
    };
    const auto [u, v] = patches_.domain();
    float spacing = 0.4f * std::min(u.length(), v.length());
    if (std::ranges::none_of(trims, has_spline)) return spacing;
    for_each_patch([&] {
      gauge_.measure(patch_);
      const Steps steps = gauge_.inner_steps();
      for (const Axis axis : axes)
        spacing = std::min(spacing, steps[axis] / std::min(gauge_.box()[axis].length(), 1.0f));
    });
    return spacing;
  }

  void add_plain_lattice() {
    const Box box = patches_.box(patch_);
    const auto cells = [&](Axis axis) {
      return std::max(1, whole_segments(settings_.steps[axis] * box[axis].length()));
    };
    add_piece(Piece::Kind::lattice, {}, box, {cells(along_u), cells(along_v)});
  }

  void add_whole_patch() {
    gauge_.measure(patch_);
    if (gauge_.culled()) return;
    std::array border = border_of(gauge_.box());
    divide_sides(border, gauge_);
    const Steps steps = gauge_.inner_steps();
    if (outlines() || !gauge_.should_halve(steps[along_u])) return add_loop(border, steps);
    halve({border.begin(), border.end()}, gauge_, along_v);
  }

  // Bisects, so that an edge is handled only a few times however many patches there are.
  void cut_at_knots(Region region, PatchIndex first, PatchIndex end) {
    if (region.empty()) return;
    const Axis axis = end[along_u] - first[along_u] > 1 ? along_u : along_v;
    if (end[axis] - first[axis] == 1) {
      patch_ = first;
      gauge_.measure(patch_);
      if (gauge_.culled()) return;
      divide_sides(region, gauge_);
      return refine(std::move(region), gauge_, along_v);
    }
    PatchIndex low_end = end;
    PatchIndex high_first = first;
    low_end[axis] = high_first[axis] = (first[axis] + end[axis]) / 2;
    auto [low, high] = cut(std::move(region), axis, patches_.breaks(axis)[low_end[axis]]);
    cut_at_knots(std::move(low), first, low_end);
    cut_at_knots(std::move(high), high_first, end);
  }

  void refine(Region region, const Gauge& gauge, Axis next_cut) {
    const Steps steps = gauge.inner_steps();
    if (outlines()) {
      for_each_loop(region, [&](std::span<const Edge> loop) { add_loop(loop, steps); });
    } else if (gauge.should_halve(steps[along_u])) {
      halve(std::move(region), gauge, next_cut);
    } else {
      make_monotone(std::move(region), steps);
    }
  }

  void halve(Region region, const Gauge& whole, Axis axis) {
    // The cut goes through a corner of a trim that only rounding keeps from the middle.
    const float middle = whole.box()[axis].middle();
    const float reach = rounding_reach(patches_.domain()[axis]);
    float position = middle;
    for (const Edge& edge : region) {
      const float corner = coordinate(edge.from, axis);
      if (!edge.seam && std::abs(corner - middle) <= reach) position = corner;
    }
    std::array parts = cut_within_patch(std::move(region), axis, position);
    Gauge half(patches_, settings_);
    half.measure_half(whole, axis, End::low);
    const float step = half.side_steps()[other(axis)].back();
    for (Region& part : parts) divide_seams(part, step);
    if (!parts[0].empty() && !half.culled()) refine(std::move(parts[0]), half, other(axis));
    half.measure_half(whole, axis, End::high);
    if (!parts[1].empty() && !half.culled()) refine(std::move(parts[1]), half, other(axis));
  }

  void make_monotone(Region region, Steps steps) {
    const std::size_t piece_count = layout_.pieces.size();
    const std::size_t edge_count = layout_.edges.size();
    std::vector<float> cuts;
    for_each_loop(region, [&](std::span<const Edge> loop) {
      for (std::size_t i = 0; i < loop.size(); ++i) {
        if (breaks_monotonicity(loop[(i == 0 ? loop.size() : i) - 1], loop[i]))
          cuts.push_back(loop[i].from.x);
      }
      if (cuts.empty()) add_loop(loop, steps);
    });
    if (cuts.empty()) return;
    layout_.pieces.resize(piece_count);
    layout_.edges.resize(edge_count);
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    cut_into_slabs(std::move(region), cuts, steps);
  }

  void cut_into_slabs(Region region, std::span<const float> cuts, Steps steps) {
    if (cuts.empty())
      return for_each_loop(region, [&](std::span<const Edge> loop) { add_loop(loop, steps); });
    const std::size_t middle = cuts.size() / 2;
    auto [low, high] = cut_within_patch(std::move(region), along_u, cuts[middle]);
    divide_seams(low, steps[along_v]);
    divide_seams(high, steps[along_v]);
    cut_into_slabs(std::move(low), cuts.first(middle), steps);
    cut_into_slabs(std::move(high), cuts.subspan(middle + 1), steps);
  }

  std::array<Region, 2> cut_within_patch(Region region, Axis axis, float position) {
    severed_.clear();
    std::array parts = cut(std::move(region), axis, position, &severed_);
    for (const auto& [edge, at] : severed_) {
      if (!edge.seam) {
        add_filler(edge.from, edge.to, at);
      } else if (is_on_border(edge)) {
        add_filler_between_samples(edge, position);
      } else {
        layout_.junctions.push_back({axis, edge.line(), position});
      }
    }
    return parts;
  }

  void add_filler_between_samples(const Edge& seam, float position) {
    Interval gap = seam.extent();
    bool replaces_sample = false;
    seam.for_each_sample([&](float sample) {
      if (sample < position) gap.low = sample;
      if (sample > position) gap.high = std::min(gap.high, sample);
      const float reach = rounding_reach(seam.divided);
      replaces_sample |= sample + reach >= position && sample - reach <= position;
    });
    if (replaces_sample) return;
    if (coordinate(seam.from, seam.axis()) > position) std::swap(gap.low, gap.high);
    const auto on_seam = [&](float along) { return point_on(seam.axis(), along, seam.line()); };
    add_filler(on_seam(gap.low), on_seam(gap.high), on_seam(position));
  }

  void add_filler(Vec2f from, Vec2f to, Vec2f cut_end) {
    const std::array<Edge, 3> loop{{{from, to}, {to, cut_end}, {cut_end, from}}};
    add_piece(Piece::Kind::filler, loop, gauge_.box(), {1, 1});
  }

  // Neighbouring patches divide their common side alike, as it has the same control points in both,
  // unless one of them is sampled by step counts.
  void divide_sides(std::span<Edge> edges, const Gauge& gauge) {
    const SideValues steps = gauge.side_steps();
    sides_may_disagree_ |= gauge.crosses_infinity();
    for (Edge& edge : edges) {
      if (!edge.seam) continue;
      const bool low = edge.line() == gauge.box()[other(edge.axis())].low;
      divide_seams({&edge, 1}, steps[edge.axis()][low ? 0 : 1]);
    }
  }

  // Gives both pieces at a seam the samples of both.
  void share_all_samples() {
    for (const Edge& edge : layout_.edges) {
      if (!edge.seam || is_on_border(edge)) continue;
      edge.for_each_sample([&](float sample) {
        layout_.junctions.push_back({edge.axis(), edge.line(), sample});
      });
    }
  }

  [[nodiscard]] bool is_on_border(const Edge& seam) const {
    const Interval domain = patches_.domain()[other(seam.axis())];
    return seam.line() == domain.low || seam.line() == domain.high;
  }

  void divide_seams(std::span<Edge> edges, float step) {
    for (Edge& edge : edges) {
      if (!edge.seam || edge.parts > 0) continue;
      edge.divided = edge.extent();
      const int parts = 1 + whole_segments(edge.divided.length() / step);
      budget_.spend(parts);
      edge.parts = distinct_parts(parts, edge.divided);
    }
  }

  void add_loop(std::span<const Edge> loop, Steps steps) {
    const Box box = bounds(loop);
    if (outlines()) return add_piece(Piece::Kind::outline, loop, box, {1, 1});
    if (area(loop) > 0) {
      add_piece(Piece::Kind::polygon, loop, box, lattice_cells(box, steps));
    } else if (box[along_u].length() == 0 || box[along_v].length() == 0) {
      // Rounding has laid a trim on a seam. The seam's samples must still be joined to the trim.
      add_piece(Piece::Kind::filler, loop, gauge_.box(), {1, 1});
    }
  }

  void add_piece(Piece::Kind kind, std::span<const Edge> loop, const Box& box,
                 std::array<int, 2> cells) {
    // Pieces and edges are kept until the end, and take many times a vertex's room and time.
    budget_.spend((cells[along_u] + 1.0) * (cells[along_v] + 1.0) +
                  8 * static_cast<double>(loop.size() + 2));
    for (const Axis axis : axes) cells[axis] = distinct_parts(cells[axis], box[axis]);
    layout_.pieces.push_back({kind, patch_, box, cells, layout_.edges.size(), loop.size()});
    layout_.edges.insert(layout_.edges.end(), loop.begin(), loop.end());
  }

  const Patches& patches_;
  const Settings& settings_;
  Gauge gauge_;
  PatchIndex patch_{};
  std::vector<Severed> severed_;
  bool sides_may_disagree_ = false;
  VertexBudget budget_;
  Layout layout_;
};

}  // namespace

Layout lay_out_surface(const Patches& patches, std::span<TrimLoop> trims,
                       const Settings& settings) {
  return patches.empty() ? Layout{} : Planner(patches, settings).plan(trims);
}

}  // namespace glung::nurbs
