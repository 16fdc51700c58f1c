// The verdict on a whole NURBS script: its drawings, its picture and all else in the trace.
#include "tools/cases/nurbs/judge.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tools/cases/nurbs/comparison.hpp"
#include "tools/cases/nurbs/corrections.hpp"
#include "tools/cases/nurbs/likeness.hpp"
#include "tools/cases/nurbs/picture.hpp"
#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases {
namespace nurbs {
namespace {

using harness::Event;
using harness::Trace;
using harness::Verdict;

// Takes the events of that name out of the trace, and returns their values.
std::vector<harness::Value> extract(Trace& trace, std::string_view name) {
  std::vector<harness::Value> values;
  std::erase_if(trace, [&](const Event& event) {
    if (event.name == name) values.insert(values.end(), event.values.begin(), event.values.end());
    return event.name == name;
  });
  return values;
}

bool leaves_nothing_pushed(const Observation& seen) {
  return std::ranges::any_of(seen.rest, [](const Event& event) {
    return identical(event, {"attributes left pushed", {std::int64_t{0}}});
  });
}

bool leaves_polygons_filled(const Observation& seen) {
  const Event& modes = first_named(seen.rest, "polygon modes");
  return number_at(modes, 0) == GL_FILL && number_at(modes, 1) == GL_FILL;
}

// Mesa does not put these back when it gives a surface up.
void ignore_state_left(Observation& reference, Observation& candidate) {
  const bool is_filled = leaves_polygons_filled(candidate);
  for (Observation* seen : {&reference, &candidate}) {
    extract(seen->rest, "attributes left pushed");
    if (is_filled) extract(seen->rest, "polygon modes");
  }
}

// The errors that one library reported, by their steps.
class Errors {
 public:
  explicit Errors(Observation& seen) {
    std::int64_t step = 0;
    for (Event& event : seen.rest) {
      const auto* number =
          event.values.empty() ? nullptr : std::get_if<std::int64_t>(&event.values.front());
      if (number == nullptr) continue;
      if (event.name == "step") step = *number;
      if (event.name == "error") events_.emplace(std::pair(step, *number), &event);
    }
  }

  // Marks the error as excused, if only this library reported it and is_due() holds.
  template <class Test>
  bool excuse(std::size_t step, GLenum error, const Errors& other, Test is_due) {
    const std::pair<std::int64_t, std::int64_t> key(step, error);
    if (!events_.contains(key) || other.events_.contains(key) || !is_due()) return false;
    events_.at(key)->name = "excused";
    return true;
  }

 private:
  std::map<std::pair<std::int64_t, std::int64_t>, Event*> events_;
};

// Mesa refuses knots that are distinct but close, and is silent about faulty trims. Takes out the
// errors that differ for these reasons, and returns whether the candidate reported faulty trims.
bool reconcile_errors(const Nurbs::Job& job, const std::vector<Shape>& shapes,
                      Observation& reference, Observation& candidate) {
  Errors expected(reference);
  Errors found(candidate);
  const auto draws_from = [&](std::size_t step) {
    return std::ranges::any_of(std::span(candidate.drawings).subspan(step),
                               [](const Drawing& drawing) { return !drawing.samples.empty(); });
  };
  bool refused = false;
  bool reports_trims = false;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Step& step = job.steps[i];
    for (const GLenum error : {GLU_NURBS_ERROR3, GLU_NURBS_ERROR5})
      refused |=
          expected.excuse(i, error, found, [&] { return has_close_knots(step) && draws_from(i); });
    // A curve or a trim that is left with no map.
    for (const GLenum error : {GLU_NURBS_ERROR9, GLU_NURBS_ERROR18})
      expected.excuse(i, error, found, [&] { return refused; });
    for (const GLenum error : {GLU_NURBS_ERROR28, GLU_NURBS_ERROR29, GLU_NURBS_ERROR31})
      reports_trims |= found.excuse(i, error, expected, [&] {
        // An error is no reason to draw nothing.
        return step.entry == Entry::end_surface && trims_deserve(shapes[i], error) &&
               (!candidate.drawings[i].samples.empty() || !keeps_something(shapes[i]));
      });
    reference.drawings[i].was_given_up = refused;
    if (step.entry == Entry::end_surface ||
        (step.entry == Entry::end_curve && !shapes[i].is_surface))
      refused = false;
  }
  extract(reference.rest, "excused");
  extract(candidate.rest, "excused");
  return reports_trims;
}

// Mesa gives up on a loop that is plainly wound the wrong way. To draw it is a correction only with
// the error that it deserves.
bool conceals_faulty_trims(const Nurbs::Job& job, const std::vector<Shape>& shapes,
                           const Observation& candidate) {
  bool is_heard = false;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Step& step = job.steps[i];
    if (step.entry == Entry::callback && step.name == GLU_NURBS_ERROR) is_heard = step.value != 0;
    if (is_heard && step.entry == Entry::end_surface && !candidate.drawings[i].samples.empty() &&
        trims_deserve(shapes[i], GLU_NURBS_ERROR28) && !trims_deserve(shapes[i], GLU_NURBS_ERROR29))
      return first_named(candidate.rest, "error").name.empty();
  }
  return false;
}

Fault compare_pictures(Trace& reference, Trace& candidate) {
  const auto expected = extract(reference, "picture");
  const auto found = extract(candidate, "picture");
  if (harness::Leniency::accepts({"picture", expected}, {"picture", found})) return std::nullopt;
  const auto* a = expected.empty() ? nullptr : std::get_if<harness::Picture>(&expected.front());
  const auto* b = found.empty() ? nullptr : std::get_if<harness::Picture>(&found.front());
  const double share = a != nullptr && b != nullptr ? share_that_differs(*a, *b) : 1;
  if (share < 0.02) return std::nullopt;
  return percent(share) + " of the drawn pixels differ";
}

// A control run stands only for the shapes that it samples as the job does.
void drop_unlike_controls(const Nurbs::Job& job, const std::vector<Shape>& shapes,
                          Observation& reference) {
  const Nurbs::Job control = control_for(job).value_or(job);
  const std::vector<Shape> twins = shapes_of(control);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Sampling& a = shapes[i].sampling;
    const Sampling& b = twins[i].sampling;
    const bool has_same_view =
        a.view != nullptr && b.view != nullptr ? *a.view == *b.view : a.view == b.view;
    if (a.method != b.method || !has_same_view) reference.controls[i] = {};
  }
}

// As a Drawing lists them: those that are set by that step, and for which the shape has values.
std::set<std::string> callbacks_due(const Nurbs::Job& job, const Shape& shape, std::size_t last) {
  std::map<unsigned, bool> is_set;
  std::string data = " 0";
  for (const Step& step : std::span(job.steps).first(last)) {
    if (step.entry == Entry::callback) is_set[step.name] = step.value != 0;
    if (step.entry == Entry::callback_data) data = " 1";
    if (step.entry == Entry::callback_data_ext) data = " 2";
  }
  const std::array<std::pair<std::string, bool>, 6> callbacks = {{
      {"begin", true},
      {"vertex", true},
      {"normal", shape.is_surface || shape.maps[normal] != nullptr},
      {"color", shape.maps[color] != nullptr},
      {"texcoord", shape.maps[texcoord] != nullptr},
      {"end", true},
  }};
  std::set<std::string> due;
  for (unsigned i = 0; i < callbacks.size(); ++i) {
    const auto& [name, has_values] = callbacks[i];
    const bool takes_data = is_set[GLU_NURBS_BEGIN_DATA + i];
    if (has_values && (takes_data || is_set[GLU_NURBS_BEGIN + i]))
      due.insert(takes_data ? name + data : name);
  }
  return due;
}

// The first fault. `redrawn` gets the name of a correction that changes the picture.
Fault compare_steps(const Nurbs::Job& job, const std::vector<Shape>& shapes, Observation& reference,
                    Observation& candidate, std::string& correction, std::string& redrawn) {
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const std::set<std::string>& called = candidate.drawings[i].callbacks;
    if (reference.drawings[i].samples.empty() && !candidate.drawings[i].samples.empty() &&
        !called.empty() && called != callbacks_due(job, shapes[i], i))
      return "step " + std::to_string(i) + ": other callbacks are called than are due";
    const bool shifts_poles = restore_poles(shapes[i], reference.drawings[i]);
    restore_poles(shapes[i], reference.controls[i]);
    // A candidate may share this fault, but not have it alone.
    if (shifts_poles && !restore_poles(shapes[i], candidate.drawings[i]))
      correction = pole_correction;
    if (const Fault fault = compare_drawings(shapes[i], reference.drawings[i],
                                             reference.controls[i], candidate.drawings[i], redrawn))
      return "step " + std::to_string(i) + ": " + *fault;
  }
  return std::nullopt;
}

// Meshes that are alike may still look different, where one has better diagonals.
std::string explain_picture(const std::vector<Shape>& shapes, const Observation& reference,
                            const Observation& candidate) {
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!shapes[i].is_surface ||
        reference.drawings[i].keys_of_triangles() == candidate.drawings[i].keys_of_triangles())
      continue;
    const Verdict verdict =
        correction_of_surface(shapes[i], reference.drawings[i], candidate.drawings[i]);
    if (verdict.kind == Verdict::Kind::corrected) return verdict.detail;
  }
  return "";
}

}  // namespace

double share_that_differs(const harness::Picture& a, const harness::Picture& b) {
  if (a.pixels.size() != b.pixels.size()) return 1;
  double drawn = 0;
  double different = 0;
  for (std::size_t i = 0; i + 4 <= a.pixels.size(); i += 4) {
    const auto x = std::span(a.pixels).subspan(i, 4);
    const auto y = std::span(b.pixels).subspan(i, 4);
    drawn += x[3] != 0 || y[3] != 0 ? 1 : 0;
    different +=
        std::ranges::equal(x, y, [](int p, int q) { return std::abs(p - q) <= 16; }) ? 0 : 1;
  }
  return different / std::max(drawn, 1.0);
}

}  // namespace nurbs

harness::Verdict Nurbs::judge(const Job& job, const harness::Trace& reference,
                              const harness::Trace& candidate) {
  using namespace nurbs;
  if (harness::compare(reference, candidate).is_same()) return {};
  Observation expected = observe(job, reference);
  Observation found = observe(job, candidate);
  std::string correction;
  const auto left_enabled = extract(expected.rest, "maps left enabled");
  if (const auto own = extract(found.rest, "maps left enabled"); own != left_enabled) {
    if (!own.empty()) return Verdict::differs("other maps are left enabled");
    correction = "no maps are left enabled";
  }
  const std::vector<Shape> shapes = shapes_of(job);
  drop_unlike_controls(job, shapes, expected);
  const bool reports_trims = reconcile_errors(job, shapes, expected, found);
  const bool gave_up = !leaves_nothing_pushed(expected) && leaves_nothing_pushed(found);
  for (Drawing& drawing : expected.drawings) drawing.was_given_up |= gave_up;
  const Fault picture_fault = compare_pictures(expected.rest, found.rest);
  const auto gl_error = extract(expected.rest, "glGetError");
  const auto own_gl_error = extract(found.rest, "glGetError");

  std::string redrawn;
  const Fault fault = compare_steps(job, shapes, expected, found, correction, redrawn);
  if (!fault && picture_fault && redrawn.empty())
    redrawn = explain_picture(shapes, expected, found);
  if (gave_up && (reports_trims || !redrawn.empty())) ignore_state_left(expected, found);
  if (reports_trims) (redrawn.empty() ? correction : redrawn) = "faulty trims are reported";
  if (Verdict verdict = harness::compare(expected.rest, found.rest); !verdict.is_same())
    return verdict;
  if (fault) return Verdict::differs(*fault);
  const bool clean = own_gl_error == std::vector<harness::Value>{std::int64_t{GL_NO_ERROR}};
  if (own_gl_error != gl_error && (redrawn.empty() || !clean))
    return Verdict::differs("another GL error is raised");
  if (redrawn == refusal_correction && conceals_faulty_trims(job, shapes, found))
    return Verdict::differs("a trim is wound the wrong way, and no error says so");
  if (!redrawn.empty()) {
    const Fault misdrawn = check_picture(job, shapes, found.drawings, candidate);
    return misdrawn ? Verdict::differs(*misdrawn) : Verdict::corrected(redrawn);
  }
  if (picture_fault) return Verdict::differs(*picture_fault);
  return correction.empty() ? Verdict{} : Verdict::corrected(correction);
}

}  // namespace glung::cases
