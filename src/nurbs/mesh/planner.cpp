#include "nurbs/mesh/planner.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "nurbs/mesh/layout_writer.hpp"
#include "nurbs/trim/trims.hpp"

namespace glung::nurbs {
namespace {

// A corner that points into the region and is not passed on the way up or down.
bool breaks_monotonicity(const Edge& in, const Edge& out) {
  return (double{in.to.y} - in.from.y) * (double{out.to.y} - out.from.y) <= 0 &&
         orientation(in.from, in.to, out.to) < 0;
}

// It recurses, so its frames are kept small: what is large is on the heap, and little is inlined.
class Planner {
 public:
  explicit Planner(Layout& layout)
      : patches_(layout.patches),
        settings_(layout.settings),
        sizer_(patches_, settings_),
        writer_(layout) {}

  Error plan(Shape& shape) {
    if (!shape.loop_ends.empty()) {
      Edges kept;
      const Error error = apply_trims(shape, patches_, trim_spacing(shape.trims), kept);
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
  // What Mesa's rules say of a whole patch.
  struct PatchSteps {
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

  PatchSteps measure(PatchIndex patch) {
    if (!measured_.empty())
      return measured_[patch[along_u] * patches_.count(along_v) + patch[along_v]];
    sizer_.measure(patch);
    return sizer_.culled() ? PatchSteps{{}, true, false, false} : sizer_result();
  }

  PatchSteps sizer_result() {
    const Steps steps = sizer_.surface_steps();
    return {steps, sizer_.culled(), sizer_.crosses_infinity(),
            !outlines() && sizer_.should_halve(steps[along_u].inner)};
  }

  // How far apart spline trims are sampled. All patches have a say, even those that are culled.
  float trim_spacing(std::span<const Spline> trims) {
    const auto [u, v] = patches_.domain();
    float spacing = 0.4f * std::min(u.length(), v.length());
    if (std::ranges::all_of(trims, &Spline::is_polyline)) return spacing;
    for_each_patch([&](PatchIndex patch) {
      sizer_.measure(patch);
      const PatchSteps& patch_steps = *measured_.extend(1) = sizer_result();
      for (const Axis axis : axes) {
        spacing = std::min(
            spacing, patch_steps.steps[axis].inner / std::min(sizer_.box()[axis].length(), 1.0f));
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
    const PatchSteps patch_steps = measure(patch);
    if (patch_steps.culled) return;
    std::array border = border_of(patches_.box(patch));
    writer_.enter(patch);
    writer_.divide_sides(border, patch_steps.steps, patch_steps.crosses_infinity);
    if (patch_steps.halves) return halve(border, sizer_, along_v);
    writer_.add_whole_patch(border, patch_steps.steps);
  }

  [[gnu::noinline]] void add_trimmed_patch(PatchIndex patch, Region region) {
    const PatchSteps patch_steps = measure(patch);
    if (patch_steps.culled) return;
    writer_.enter(patch);
    writer_.divide_sides(region, patch_steps.steps, patch_steps.crosses_infinity);
    if (outlines()) return writer_.add_loops(Loops(region), patch_steps.steps);
    if (!patch_steps.halves) return make_monotone(region, patch_steps.steps);
    sizer_.measure(patch);
    halve(region, sizer_, along_v);
  }

  // Bisects, so that an edge is handled only a few times however many patches there are.
  [[gnu::noinline]] void cut_at_knots(Region region, PatchIndex first, PatchIndex end) {
    if (region.empty()) return;
    const Axis axis = end[along_u] - first[along_u] > 1 ? along_u : along_v;
    if (end[axis] - first[axis] == 1) return add_trimmed_patch(first, region);
    PatchIndex low_end = end;
    PatchIndex high_first = first;
    low_end[axis] = high_first[axis] = (first[axis] + end[axis]) / 2;
    const auto cut = std::make_unique<Cut>(region, axis, patches_.breaks(axis)[low_end[axis]]);
    cut_at_knots(cut->low, first, low_end);
    cut_at_knots(cut->high, high_first, end);
  }

  void halve(Region region, const StepSizer& whole, Axis axis) {
    // The cut goes through a corner of a trim that only rounding keeps from the middle.
    const float middle = whole.box()[axis].middle();
    const float reach = patches_.domain()[axis].rounding_reach();
    float position = middle;
    for (const Edge& edge : region) {
      const float corner = coordinate(edge.from, axis);
      if (!edge.seam && std::abs(corner - middle) <= reach) position = corner;
    }
    const auto cut = std::make_unique<Cut>(region, axis, position);
    writer_.mend_split_edges(*cut, axis, position);
    const auto half = std::make_unique<StepSizer>(patches_, settings_);
    for (const End end : ends) {
      half->measure_half(whole, axis, end);
      const Steps steps = half->surface_steps();
      if (end == End::low) writer_.divide_new_seams(*cut, steps[other(axis)].high_side);
      const Region part = end == End::low ? cut->low : cut->high;
      if (part.empty() || half->culled()) continue;
      half->should_halve(steps[along_u].inner) ? halve(part, *half, other(axis))
                                               : make_monotone(part, steps);
    }
  }

  void make_monotone(Region region, const Steps& steps) {
    Loops loops(region);
    std::vector<float> cuts;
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
  [[gnu::noinline]] void cut_into_slabs(Region region, std::span<const float> cuts,
                                        const Steps& steps) {
    if (cuts.empty()) return writer_.add_loops(Loops(region), steps);
    const std::size_t middle = cuts.size() / 2;
    const auto cut = std::make_unique<Cut>(region, along_u, cuts[middle]);
    writer_.mend_split_edges(*cut, along_u, cuts[middle]);
    writer_.divide_new_seams(*cut, steps[along_v].inner);
    cut_into_slabs(cut->low, cuts.first(middle), steps);
    cut_into_slabs(cut->high, cuts.subspan(middle + 1), steps);
  }

  const Patches& patches_;
  const Settings& settings_;
  StepSizer sizer_;
  Buffer<PatchSteps, 32> measured_;  // of all patches, if the trims needed them
  LayoutWriter writer_;
};

}  // namespace

void plan_surface(Shape& shape, Layout& layout) {
  layout.error = std::make_unique<Planner>(layout)->plan(shape);
}

}  // namespace glung::nurbs
