#include "nurbs/curve.hpp"

#include "nurbs/gauge.hpp"
#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

struct CurveSampler {
  void sample(std::size_t span, const Gauge& gauge) {
    if (gauge.culled()) return;
    const float step = gauge.curve_step();
    if (gauge.should_halve(step)) {
      Gauge half(patches, settings);
      for (const End end : ends) {
        half.measure_half(gauge, along_u, end);
        sample(span, half);
      }
      return;
    }
    const Interval range = gauge.box()[along_u];
    const int segments = 1 + whole_segments(range.length() / step);
    budget.spend(segments + 1);
    stretches.push_back({span, Grid(range.low, range.high, segments)});
  }

  const Patches& patches;
  const Settings& settings;
  VertexBudget budget{};
  std::vector<Stretch> stretches{};
};

}  // namespace

std::vector<Stretch> sample_curve(const Patches& patches, const Settings& settings) {
  if (patches.empty()) return {};
  CurveSampler sampler{patches, settings};
  sampler.stretches.reserve(patches.count(along_u));
  Gauge gauge(patches, settings);
  for (std::size_t span = 0; span < patches.count(along_u); ++span) {
    gauge.measure({span, 0});
    sampler.sample(span, gauge);
  }
  return std::move(sampler.stretches);
}

}  // namespace glung::nurbs
