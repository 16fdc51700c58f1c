#include "tools/cases/nurbs/comparison.hpp"

#include "tools/cases/nurbs/corrections.hpp"
#include "tools/cases/nurbs/curves.hpp"
#include "tools/cases/nurbs/likeness.hpp"
#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {

Fault compare_drawings(const Shape& shape, const Drawing& reference, const Drawing& control,
                       const Drawing& candidate, std::string& correction) {
  if (reference.samples.empty() && candidate.samples.empty()) return std::nullopt;
  if (reference.is_cut_short || candidate.is_cut_short) return "too many samples to compare";
  const auto compare = shape.is_surface ? compare_surfaces : compare_curves;
  Fault fault = compare(shape, reference, candidate, correction);
  if (!fault) return fault;
  const bool has_control = !control.samples.empty() && !control.is_cut_short;
  if (has_control) fault = compare(shape, control, candidate, correction);
  if (!fault) {
    correction = Yardstick(shape).has_same_knots() ? "the method last set is used"
                                                   : "maps with different knots are sampled right";
    return std::nullopt;
  }
  if (!shape.is_surface) return fault;
  harness::Verdict verdict = correction_of_surface(shape, reference, candidate);
  if (has_control && verdict.kind != harness::Verdict::Kind::corrected)
    verdict = correction_of_surface(shape, control, candidate);
  if (verdict.kind != harness::Verdict::Kind::corrected)
    return *fault + (verdict.detail.empty() ? "" : "; " + verdict.detail);
  correction = verdict.detail;
  return std::nullopt;
}

}  // namespace glung::cases::nurbs
