#include "nurbs/sample/curve.hpp"

#include <memory>

#include "nurbs/limits.hpp"
#include "nurbs/sample/probe.hpp"
#include "nurbs/sample/step_sizes.hpp"

namespace glung::nurbs {
namespace {

class CurveSampler {
 public:
  CurveSampler(const Patches& patches, const Settings& settings, LineStrips& strips)
      : patches_(patches),
        settings_(settings),
        strips_(strips),
        positions_(patches.find(Attribute::position)),
        has_tolerance_(positions_ != nullptr && settings.criterion() != Criterion::steps) {
    // This is the one method whose tolerance Mesa's rule heeds, as long as weights are those of
    // arcs.
    if (settings.method == Method::path_length) has_tolerance_ &= has_uneven_weights(patches, 2.5f);
  }

  void sample_all() {
    StepSizer sizer(patches_, settings_);
    for (std::size_t span = 0; span < patches_.count(along_u); ++span) {
      sizer.measure({span, 0});
      sample(span, sizer);
    }
  }

 private:
  GLU_NG_INLINE void sample(std::size_t span, const StepSizer& sizer) {
    if (sizer.culled()) return;
    const float step = sizer.curve_step();
    if (sizer.should_halve(step)) return halve(span, sizer);
    const Interval range = sizer.box()[along_u];
    int segments = 1 + whole_segments(range.length() / step);
    if (has_tolerance_ && !sizer.crosses_infinity())
      segments = within_tolerance(span, sizer, segments);
    budget_.spend(segments + 1);
    require_at_most(static_cast<double>(strips_.size()), max_layout_entries);
    strips_.push_back({span, Grid(range.low, range.high, segments)});
  }

  [[gnu::noinline]] void halve(std::size_t span, const StepSizer& whole) {
    const auto half = std::make_unique<StepSizer>(patches_, settings_);
    for (const End end : ends) {
      half->measure_half(whole, along_u, end);
      sample(span, *half);
    }
  }

  // Mesa's count stands unless it is measured to miss the tolerance.
  int within_tolerance(std::size_t span, const StepSizer& sizer, int segments) {
    const Interval range = sizer.box()[along_u];
    if (positions_->type.size == 3 &&
        static_cast<float>(segments) * sizer.safe_curve_step() >= range.length())
      return segments;
    if (!probe_) probe_ = std::make_unique<Probe>(patches_, settings_);
    const int needed =
        probe_->even_parts({span, 0}, along_u, 0, range, segments, Probe::Aim::tolerance);
    // That estimate errs on the safe side, so a near miss gets a closer look.
    const bool is_near_miss =
        needed == segments + 1 && segments < 64 && settings_.criterion() == Criterion::error;
    return is_near_miss && probe_->is_curve_within_error(span, range, segments) ? segments : needed;
  }

  const Patches& patches_;
  const Settings& settings_;
  LineStrips& strips_;
  const BezierMap* positions_;
  bool has_tolerance_;  // that Mesa's samples may miss
  std::unique_ptr<Probe> probe_;
  VertexBudget budget_;
};

}  // namespace

Error sample_curve(const Patches& patches, const Settings& settings, LineStrips& strips) {
  try {
    CurveSampler(patches, settings, strips).sample_all();
    return Error::none;
  } catch (const LimitPassed&) {
    if (settings.method == Method::domain_distance) throw;
  }
  // Mesa draws a curve coarsely however small the tolerance is, and that picture is kept.
  Settings coarse = settings;
  coarse.sampling_tolerance = coarse.parametric_tolerance = 0;
  strips.clear();
  CurveSampler(patches, coarse, strips).sample_all();
  return Error::too_fine;
}

}  // namespace glung::nurbs
