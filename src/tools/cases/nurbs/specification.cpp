// Whether a library draws the shapes of a script within their tolerances, by whatever mesh.
#include <algorithm>
#include <cmath>
#include <functional>

#include "tools/cases/nurbs/comparison.hpp"
#include "tools/cases/nurbs/corrections.hpp"
#include "tools/cases/nurbs/curves.hpp"
#include "tools/cases/nurbs/picture.hpp"
#include "tools/cases/nurbs/samples.hpp"
#include "tools/cases/nurbs/survey.hpp"

namespace glung::cases {
namespace nurbs {
namespace {

bool differ_by_rounding(const harness::Event& a, const harness::Event& b) {
  if (a.name != b.name || a.values.size() != b.values.size()) return false;
  double size = 0, gap = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    if (harness::identical(a.values[i], b.values[i]) && !std::holds_alternative<float>(a.values[i]))
      continue;
    if (!std::holds_alternative<float>(a.values[i]) || !std::isfinite(number_at(b, i)))
      return false;
    size = std::max(size, std::abs(number_at(a, i)));
    gap = std::max(gap, std::abs(number_at(a, i) - number_at(b, i)));
  }
  return gap <= sample_tolerance * size;
}

struct Answers {
  Answers(const Nurbs::Job& job, const harness::Trace& rest) : first_refusal(job.steps.size()) {
    std::size_t step = 0;
    for (const harness::Event& event : rest) {
      const double number = number_at(event, 0);
      if (event.name == "step" && number >= 0 && number < static_cast<double>(job.steps.size()))
        step = static_cast<std::size_t>(number);
      if (job.steps.empty() || (event.name != "error" && event.name != "property")) continue;
      if (job.steps[step].entry >= Entry::begin_curve) {
        first_refusal = std::min(first_refusal, step);
      } else {
        log(to_settings, event.name, step, event.values);
      }
    }
  }

  harness::Trace to_settings;
  std::size_t first_refusal;  // the step of the first error in a shape
};

bool leaves_gl_in_order(const harness::Trace& reference, const harness::Trace& candidate) {
  harness::Trace clean;
  log(clean, "maps left enabled");
  log(clean, "attributes left pushed", 0);
  log(clean, "polygon modes", GL_FILL, GL_FILL);
  log(clean, "glGetError", GL_NO_ERROR);
  return std::ranges::all_of(clean, [&](const harness::Event& right) {
    const harness::Event& found = first_named(candidate, right.name);
    return identical(found, right) || identical(found, first_named(reference, right.name));
  });
}

Fault check_drawing(const Shape& shape, const Drawing& reference, const Drawing& candidate) {
  std::string correction;
  if (!compare_drawings(shape, reference, {}, candidate, correction)) return std::nullopt;
  if (shape.maps[position] == nullptr || candidate.is_cut_short) return "it cannot be measured";
  if (candidate.samples.empty() && shape.sampling.culls_by == nullptr) return "nothing is drawn";
  if (!reference.samples.empty() && !candidate.samples.empty() &&
      reference.callbacks != candidate.callbacks)
    return "other callbacks are called";
  if (!shape.can_be_measured()) return std::nullopt;
  if (!shape.is_surface) return check_curve(shape, candidate);
  const Outline outline(shape, shape.sampling.precision());
  return Survey(shape, outline, candidate).fault();
}

bool ends_faulty_surface(const Step& step, const Shape& shape) {
  return step.entry == Entry::end_surface &&
         (trims_deserve(shape, GLU_NURBS_ERROR28) || trims_deserve(shape, GLU_NURBS_ERROR31));
}

}  // namespace
}  // namespace nurbs

bool Nurbs::has_faulty_trims(const Job& job) {
  const auto is_sound = std::not_fn(nurbs::ends_faulty_surface);
  return !std::ranges::equal(job.steps, nurbs::shapes_of(job), is_sound);
}

harness::Verdict Nurbs::judge_by_specification(const Job& job, const harness::Trace& reference,
                                               const harness::Trace& candidate) {
  using namespace nurbs;
  using harness::Verdict;
  const harness::Leniency leniency(differ_by_rounding);
  if (judge(job, reference, candidate).kind != Verdict::Kind::differs)
    return Verdict::allowed(harness::rounding);
  Observation expected = observe(job, reference);
  Observation found = observe(job, candidate);
  if (!leaves_gl_in_order(expected.rest, found.rest))
    return Verdict::differs("GL's state is not left as it was");
  const Answers theirs(job, expected.rest), ours(job, found.rest);
  if (!harness::compare(theirs.to_settings, ours.to_settings).is_same())
    return Verdict::differs("a property, or its error, is another");

  const std::vector<Shape> shapes = shapes_of(job);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (ends_faulty_surface(job.steps[i], shapes[i]) ||
        (i == theirs.first_refusal && i == ours.first_refusal))
      return Verdict::allowed("what follows an error, or faulty trims");
    const std::string where = "step " + std::to_string(i) + ": ";
    if (i == theirs.first_refusal || i == ours.first_refusal)
      return Verdict::differs(where + "only one library reports an error");
    restore_poles(shapes[i], expected.drawings[i]);
    restore_poles(shapes[i], found.drawings[i]);
    if (const Fault fault = check_drawing(shapes[i], expected.drawings[i], found.drawings[i]))
      return Verdict::differs(where + *fault);
  }
  const Fault misdrawn = check_picture(job, shapes, found.drawings, candidate);
  return misdrawn ? Verdict::differs(*misdrawn)
                  : Verdict::allowed("the mesh of a curve or surface");
}

}  // namespace glung::cases
