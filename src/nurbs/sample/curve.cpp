#include "nurbs/sample/curve.hpp"

#include "nurbs/limits.hpp"
#include "nurbs/sample/step_sizes.hpp"

namespace glung::nurbs {
namespace {

struct CurveSampler {
  GLU_NG_INLINE void sample(std::size_t span, const Gauge& gauge) {
    if (gauge.culled()) return;
    const float step = gauge.curve_step();
    if (gauge.should_halve(step)) return halve(span, gauge);
    const Interval range = gauge.box()[along_u];
    const int segments = 1 + whole_segments(range.length() / step);
    budget.spend(segments + 1);
    require_at_most(static_cast<double>(layout.stretches.size()), max_layout_entries);
    layout.stretches.push_back({span, Grid(range.low, range.high, segments)});
  }

  [[gnu::noinline]] void halve(std::size_t span, const Gauge& whole) {
    Gauge half(patches, settings);
    for (const End end : ends) {
      half.measure_half(whole, along_u, end);
      sample(span, half);
    }
  }

  const Patches& patches;
  const Settings& settings;
  CurveLayout& layout;
  VertexBudget budget{};
};

}  // namespace

CurveLayout::CurveLayout(const Patches& patches, const Settings& settings) {
  if (patches.empty() || wholly_culled(patches, settings)) return;
  CurveSampler sampler{patches, settings, *this};
  Gauge gauge(patches, settings);
  for (std::size_t span = 0; span < patches.count(along_u); ++span) {
    gauge.measure({span, 0});
    sampler.sample(span, gauge);
  }
}

std::size_t CurveLayout::least_vertices() const {
  std::size_t count = 0;
  for (const Stretch& stretch : stretches) count += stretch.samples.cells();
  return count;
}

}  // namespace glung::nurbs
