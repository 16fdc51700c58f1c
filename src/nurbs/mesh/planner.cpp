#include "nurbs/mesh/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "nurbs/mesh/layout_writer.hpp"
#include "nurbs/pool.hpp"
#include "nurbs/sample/fitted_steps.hpp"
#include "nurbs/trim/trims.hpp"

namespace glung::nurbs {
namespace {

// A trimmed surface keeps Mesa's samples unless they make this many times the triangles it needs.
constexpr double tolerated_excess = 4;
// Or this many times what they would be if u and v were scaled well.
constexpr double tolerated_distortion = 2;
// The fitted mesh of a patch is held in memory, whereas Mesa's lattice is not.
constexpr double max_fitted_cells = 1 << 19;

// A corner that points into the region and is not passed on the way up or down.
bool breaks_monotonicity(const Edge& in, const Edge& out) {
  return (double{in.to.y} - in.from.y) * (double{out.to.y} - out.from.y) <= 0 &&
         orientation(in.from, in.to, out.to) < 0;
}

// The values of u, rising, at which cuts leave only loops that are monotone in v.
PooledVector<float> slab_cuts(const Loops& loops) {
  PooledVector<float> cuts;
  loops.for_each([&](std::span<const Edge> loop) {
    const Edge* previous = &loop.back();
    for (const Edge& edge : loop) {
      if (breaks_monotonicity(*std::exchange(previous, &edge), edge)) cuts.push_back(edge.from.x);
    }
  });
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts;
}

// The cuts at each hole of a perforated plate run through many others. This tells whether they
// would add several times the vertices that the region has without them.
bool slabs_are_wasteful(Region region, std::span<const float> cuts, const Steps& steps) {
  if (cuts.size() < 16) return false;
  const auto [u, v] = bounds(region);
  const double rows = v.length() / steps[along_v].inner;
  double added = static_cast<double>(cuts.size()) * rows;
  for (const Edge& edge : region) {
    const auto [low, high] = std::minmax(edge.from.x, edge.to.x);
    added += static_cast<double>(std::ranges::lower_bound(cuts, high) -
                                 std::ranges::lower_bound(cuts, low));
  }
  return added >
         3 * (static_cast<double>(region.size()) + rows * u.length() / steps[along_u].inner);
}

// Cuts a region at rising positions, tells on_cut(cut, position) of each cut, and calls
// visit(number, part) for each part that is not empty, in rising order. It bisects, so that an edge
// is handled only a few times however many cuts there are.
template <class OnCut, class Visit>
void cut_at(Region region, Axis axis, std::span<const float> positions, OnCut on_cut, Visit visit) {
  if (positions.empty()) return visit(0, region);
  struct Part {
    Region region;
    std::size_t first, last;  // the numbers of the parts that it will become
  };
  PooledVector<Part> waiting{{region, 0, positions.size()}};
  // A part may lie in the memory of any cut above it. Each is kept with the number of its last
  // part.
  PooledVector<std::pair<std::unique_ptr<Cut>, std::size_t>> cuts;
  while (!waiting.empty()) {
    const Part part = waiting.back();
    waiting.pop_back();
    while (!cuts.empty() && cuts.back().second < part.first) cuts.pop_back();
    if (part.region.empty()) continue;
    if (part.first == part.last) {
      visit(part.first, part.region);
      continue;
    }
    const std::size_t middle = (part.first + part.last) / 2;
    const Cut& cut =
        *cuts.emplace_back(std::make_unique<Cut>(part.region, axis, positions[middle]), part.last)
             .first;
    on_cut(cut, positions[middle]);
    waiting.push_back({cut.high, middle + 1, part.last});
    waiting.push_back({cut.low, part.first, middle});
  }
}

// Trims that run along a side of the domain stray past it by about this much.
Interval with_margin(Interval side) {
  return side.widened(1e-4f + 4 * side.rounding_reach() / side.length());
}

Steps uniform_steps(Vec2f steps) {
  return {{{steps.x, steps.x, steps.x}, {steps.y, steps.y, steps.y}}};
}

// About how many triangles a box gets.
double triangles_in(const Box& box, const Steps& steps, std::array<float, 2> cells) {
  double count = 2 * (cells[along_u] - 1.0) * (cells[along_v] - 1.0);
  for (const Axis axis : axes) {
    for (const float step : {steps[axis].low_side, steps[axis].high_side})
      count += std::ceil(box[axis].length() / step);
  }
  return count;
}

class Planner : public Pooled {
 public:
  explicit Planner(Layout& layout)
      : layout_(layout),
        patches_(layout.patches),
        settings_(layout.settings),
        sizer_(patches_, settings_),
        writer_(layout) {}

  Error plan(Shape& shape) {
    Error error = Error::none;
    if (layout_.is_trimmed) {
      error = add_trimmed_surface(shape);
    } else if (settings_.method == Method::domain_distance && !outlines()) {
      for_each_patch([&](PatchIndex patch) { add_plain_lattice(patch); });
    } else {
      for_each_patch([&](PatchIndex patch) { add_whole_patch(patch); });
    }
    writer_.finish();
    return error;
  }

 private:
  // How a whole patch is to be sampled.
  struct PatchPlan {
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

  PatchPlan& plan_of(PatchIndex patch) {
    return plans_[patch[along_u] * patches_.count(along_v) + patch[along_v]];
  }

  // For the patch that the sizer has measured.
  PatchPlan mesa_plan() {
    const Steps steps = sizer_.surface_steps(rule_);
    return {steps, sizer_.culled(), sizer_.crosses_infinity(),
            !outlines() && sizer_.should_halve(steps[along_u].inner)};
  }

  void add_plain_lattice(PatchIndex patch) {
    const Box box = patches_.box(patch);
    const auto cells = [&](Axis axis) {
      return std::max(1, whole_segments(settings_.steps[axis] * box[axis].length()));
    };
    writer_.enter(patch);
    writer_.add_lattice({cells(along_u), cells(along_v)});
  }

  void add_whole_patch(PatchIndex patch) {
    sizer_.measure(patch);
    if (sizer_.culled()) return;
    const PatchPlan plan = mesa_plan();
    std::array border = border_of(patches_.box(patch));
    writer_.enter(patch, plan.crosses_infinity);
    writer_.divide_sides(border, plan.steps);
    plan.halves ? halve(border, sizer_, along_v) : writer_.add_whole_patch(border, plan.steps);
  }

  Error add_trimmed_surface(Shape& shape) {
    const Tracer tracer(shape, patches_.domain());
    const TrimSampling sampling = plan_patches(tracer.bounds());
    if (!layout_.is_fitted) refuse_if_hopeless(tracer.bounds());
    Edges kept;
    const Error error = apply_trims(tracer, sampling, patches_, kept);
    const auto inner_knots = [&](Axis axis) {
      return patches_.breaks(axis).subspan(1, patches_.count(axis) - 1);
    };
    const auto ignore = [](const Cut&, float) {};
    if (kept.empty()) return error;
    cut_at(kept, along_u, inner_knots(along_u), ignore, [&](std::size_t i, Region column) {
      cut_at(column, along_v, inner_knots(along_v), ignore, [&](std::size_t j, Region part) {
        add_trimmed_patch({i, j}, part);
      });
    });
    return error;
  }

  // Sampling the trims of a surface that will be refused could take seconds. The trims may fill
  // only a little of their box, and halves may be culled, so this allows for much more than the
  // limit.
  void refuse_if_hopeless(const Box& trimmed) {
    double cells = 0;
    for_each_patch([&](PatchIndex patch) {
      const std::optional<Box> box = visible_part(patch, trimmed);
      if (!box) return;
      const auto [columns, rows] = mesa_cells(*box, plan_of(patch).steps);
      cells += double{columns} * rows;
    });
    require_at_most(cells, (settings_.culling ? 1024 : 16) * max_vertices);
  }

  std::optional<Box> visible_part(PatchIndex patch, const Box& trimmed) {
    Box box = patches_.box(patch);
    for (const Axis axis : axes) {
      box[axis] = {std::max(box[axis].low, trimmed[axis].low),
                   std::min(box[axis].high, trimmed[axis].high)};
      if (!(box[axis].low < box[axis].high) || plan_of(patch).culled) return std::nullopt;
    }
    return box;
  }

  // All patches have a say in Mesa's spacing of trims, even those that are culled.
  [[gnu::noinline]] TrimSampling plan_patches(const Box& trimmed) {
    const auto [u, v] = patches_.domain();
    float spacing = 0.4f * std::min(u.length(), v.length());
    std::array finest{u.length(), v.length()};
    bool can_measure =
        patches_.find(Attribute::position) != nullptr && settings_.criterion() != Criterion::steps;
    for_each_patch([&](PatchIndex patch) {
      sizer_.measure(patch);
      const PatchPlan& plan = *plans_.extend(1) = mesa_plan();
      can_measure &= !plan.crosses_infinity;
      for (const Axis axis : axes) {
        // A step can underflow, and is divided by.
        const float step = std::max(plan.steps[axis].inner, std::numeric_limits<float>::min());
        // One that is a whole patch says only that the patch is small.
        if (step < sizer_.box()[axis].length()) finest[axis] = std::min(finest[axis], step);
        spacing = std::min(spacing, step / std::min(sizer_.box()[axis].length(), 1.0f));
      }
    });
    if (can_measure) {
      layout_.probe = std::make_unique<Probe>(patches_, settings_);
      if (settings_.criterion() == Criterion::error && !outlines()) choose_error_rule(trimmed);
    }
    return {spacing,
            {finest[along_u], finest[along_v]},
            layout_.probe.get(),
            !layout_.is_fitted,
            {with_margin(u), with_margin(v)},
            {patches_.breaks(along_u), patches_.breaks(along_v)}};
  }

  [[nodiscard]] double mesa_triangles(const Box& box, const Steps& steps) const {
    std::array cells = mesa_cells(box, steps);
    // Too many columns make it halve the patch, across v as well and up to three times.
    const float most = settings_.steps[along_u];
    if (most > 0 && cells[along_u] > most)
      cells[along_v] =
          std::max(cells[along_v], cells[along_u] > 4 * most ? 8 : 2 * cells[along_u] / most);
    return triangles_in(box, steps, cells);
  }

  // Mesa's rule for errors counts every change of speed as a bend, and halves the steps on the
  // sides. On cylinders, cones and other faces of CAD models that makes many times the triangles
  // needed. The choice is one for the whole surface, since neighbouring patches must divide their
  // sides alike. It rests on counts that rescaling u or v does not change.
  void choose_error_rule(const Box& trimmed) {
    const std::array order = patches_.find(Attribute::position)->order;
    PooledVector<Vec2f> fitted;
    double by_mesa = 0, scale_free = 0, needed = 0;
    bool fits_memory = true;
    for_each_patch([&](PatchIndex patch) {
      const auto [u, v] = patches_.box(patch);
      fitted.push_back({u.length(), v.length()});
      const std::optional<Box> part = visible_part(patch, trimmed);
      if (!part) return;
      const Box& box = *part;
      fitted.back() = fitted_steps(*layout_.probe, patch, order, box);
      const Steps steps = uniform_steps(fitted.back());
      const double triangles = triangles_in(box, steps, fitted_cells(box, steps));
      fits_memory &= triangles <= 2 * max_fitted_cells;
      needed += triangles;
      by_mesa += mesa_triangles(box, plan_of(patch).steps);
      sizer_.measure(patch);
      scale_free += mesa_triangles(box, sizer_.surface_steps(StepSizer::Rule::scale_free));
    });
    // Mesa has fewer than are needed only on a tube that is thin beside the tolerance. The trims
    // add
    // a few triangles either way.
    const bool is_thin_tube = layout_.probe->is_in_model() && 2 * scale_free < needed;
    layout_.is_fitted =
        fits_memory && (scale_free > tolerated_excess * (needed + 8) || is_thin_tube);
    if (layout_.is_fitted) {
      layout_.probe->count_sliding();
      for (std::size_t i = 0; i < fitted.size(); ++i) {
        plans_[i].steps = uniform_steps(fitted[i]);
        plans_[i].halves = false;
      }
    } else if (by_mesa > tolerated_distortion * scale_free) {
      rule_ = StepSizer::Rule::scale_free;
      for_each_patch([&](PatchIndex patch) {
        sizer_.measure(patch);
        plan_of(patch) = mesa_plan();
      });
    }
  }

  [[gnu::noinline]] void add_trimmed_patch(PatchIndex patch, Region region) {
    const PatchPlan& plan = plan_of(patch);
    if (plan.culled) return;
    writer_.enter(patch, plan.crosses_infinity);
    writer_.divide_sides(region, plan.steps);
    if (outlines()) return writer_.add_loops(*std::make_unique<Loops>(region), plan.steps);
    if (!plan.halves) return add_pieces(region, plan.steps, plan.crosses_infinity);
    sizer_.measure(patch);
    halve(region, sizer_, along_v);
  }

  // It recurses, so what is large is kept on the heap.
  [[gnu::noinline]] void halve(Region region, const StepSizer& whole, Axis axis) {
    // If a corner of a trim is within rounding of the middle, the cut goes through that corner.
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
      const Steps steps = half->surface_steps(rule_);
      if (end == End::low) writer_.divide_new_seams(*cut, steps[other(axis)].high_side);
      const Region part = end == End::low ? cut->low : cut->high;
      if (part.empty() || half->culled()) continue;
      half->should_halve(steps[along_u].inner) ? halve(part, *half, other(axis))
                                               : add_pieces(part, steps);
    }
  }

  [[gnu::noinline]] void add_pieces(Region region, const Steps& steps,
                                    bool crosses_infinity = false) {
    Loops loops(region);
    const PooledVector<float> cuts = slab_cuts(loops);
    if (cuts.empty()) return writer_.add_loops(loops, steps);
    if (layout_.is_fitted || (!crosses_infinity && slabs_are_wasteful(region, cuts, steps)))
      return writer_.add_region(loops.all(), steps);
    const auto mend = [&](const Cut& cut, float position) {
      writer_.mend_split_edges(cut, along_u, position);
      writer_.divide_new_seams(cut, steps[along_v].inner);
    };
    cut_at(loops.all(), along_u, cuts, mend,
           [&](std::size_t, Region slab) { writer_.add_loops(Loops(slab), steps); });
  }

  Layout& layout_;
  const Patches& patches_;
  const Settings& settings_;
  StepSizer sizer_;
  StepSizer::Rule rule_ = StepSizer::Rule::mesa;
  PooledBuffer<PatchPlan, 8> plans_;  // of a trimmed surface's patches
  LayoutWriter writer_;
};

}  // namespace

Error plan_surface(Shape& shape, Layout& layout) {
  return std::make_unique<Planner>(layout)->plan(shape);
}

}  // namespace glung::nurbs
