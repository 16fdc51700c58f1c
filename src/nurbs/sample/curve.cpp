#include "nurbs/sample/curve.hpp"

#include <memory>

#include "nurbs/limits.hpp"
#include "nurbs/sample/step_sizes.hpp"

namespace glung::nurbs {
namespace {

struct CurveSampler {
  GLU_NG_INLINE void sample(std::size_t span, const StepSizer& sizer) {
    if (sizer.culled()) return;
    const float step = sizer.curve_step();
    if (sizer.should_halve(step)) return halve(span, sizer);
    const Interval range = sizer.box()[along_u];
    const int segments = 1 + whole_segments(range.length() / step);
    budget.spend(segments + 1);
    require_at_most(static_cast<double>(strips.size()), max_layout_entries);
    strips.push_back({span, Grid(range.low, range.high, segments)});
  }

  [[gnu::noinline]] void halve(std::size_t span, const StepSizer& whole) {
    const auto half = std::make_unique<StepSizer>(patches, settings);
    for (const End end : ends) {
      half->measure_half(whole, along_u, end);
      sample(span, *half);
    }
  }

  const Patches& patches;
  const Settings& settings;
  LineStrips& strips;
  VertexBudget budget{};
};

}  // namespace

void sample_curve(const Patches& patches, const Settings& settings, LineStrips& strips) {
  CurveSampler sampler{patches, settings, strips};
  StepSizer sizer(patches, settings);
  for (std::size_t span = 0; span < patches.count(along_u); ++span) {
    sizer.measure({span, 0});
    sampler.sample(span, sizer);
  }
}

}  // namespace glung::nurbs
