// Accepts a difference from the reference only where the candidate can be shown right.
#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "tools/cases/tessellation/case.hpp"
#include "tools/cases/tessellation/model.hpp"
#include "tools/cases/tessellation/stream.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using Call = Tessellations::Call;
using Job = Tessellations::Job;
using Step = Tessellations::Step;
using Events = std::span<const Event>;
using Model = TessellatorModel;

// Takes the events up to the next `done` off the front.
Events next_part(Events& events) {
  const auto done =
      std::find_if(events.begin(), events.end(), [](const Event& e) { return e.name == "done"; });
  const Events part(events.begin(), done == events.end() ? done : done + 1);
  events = events.subspan(part.size());
  return part;
}

bool has(Events events, std::string_view name, std::optional<double> first_value = {}) {
  return std::any_of(events.begin(), events.end(), [&](const Event& event) {
    return event.name == name && (!first_value || number(event, 0) == *first_value);
  });
}

// Where the reference passed combine a null pointer and the candidate a valid one, copies that.
bool mend_null_sources(const Model& model, Event& theirs, const Event& ours) {
  const Combination their_call(theirs);
  const Combination our_call(ours);
  bool mends = false;
  for (std::size_t k = 0; k < 4; ++k) {
    const double id = our_call.sources[k];
    const bool is_valid = id > 0 && (model.vertices.contains(id) || id < our_call.made);
    if (their_call.sources[k] != 0 || !is_valid) continue;
    theirs.values[Combination::first_source + k] = ours.values[Combination::first_source + k];
    mends = true;
  }
  return mends;
}

// The corrections that leave the calls and their order alone.
Verdict judge_calls(const Model& model, Events reference, Events candidate) {
  if (reference.size() != candidate.size()) return compare(reference, candidate);
  const CoverOracle oracle = model.oracle();
  Verdict verdict;
  std::set<Position> crossings;  // known to be right
  Trace mended(reference.begin(), reference.end());
  for (std::size_t k = 0; k < mended.size(); ++k) {
    Event& theirs = mended[k];
    const Event& ours = candidate[k];
    const bool is_combine = ours.name == "combine";
    if (theirs.values.size() != ours.values.size() || (!is_combine && ours.name != "vertex"))
      continue;
    if (is_combine && mend_null_sources(model, theirs, ours) && verdict.is_same()) {
      verdict = Verdict::corrected("null pointers to combine");
    }
    const std::size_t x = is_combine ? 0 : 1;
    if (ours.values.size() < x + 3) continue;
    const Position a = position(theirs, x);
    const Position b = position(ours, x);
    if (std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 0.9999e-4 * oracle.diagonal() &&
        (crossings.contains(b) || oracle.lies_on_two_edges(b))) {
      crossings.insert(b);
      std::copy_n(ours.values.begin() + x, 3, theirs.values.begin() + x);
      verdict = Verdict::corrected("imprecise crossing");
    }
  }
  const Verdict rest = compare(mended, candidate);
  return rest.is_same() ? verdict : rest;
}

bool is_crossing(const Event& event) {
  return event.name == "combine" && !Combination(event).is_merge();
}

// Whether the events are those of Mesa's shortcut: all the points of a lone contour in one
// primitive, in their order or against it from the first.
bool is_whole_fan(const Model& model, Events events) {
  std::vector<double> drawn;
  for (const Event& event : events) {
    if (event.name == "vertex") drawn.push_back(number(event, 0));
  }
  std::vector<double> given;
  for (const auto& [number, position] : model.vertices) {
    if (!has_nan(position)) given.push_back(number);
  }
  if (given.size() < 3 || given.size() > 100 ||
      std::ranges::count(model.contours, given.size(), &Contour::size) != 1) {
    return false;
  }
  if (drawn != given) std::reverse(given.begin() + 1, given.end());
  return drawn == given && std::ranges::count(events, "begin", &Event::name) == 1;
}

// Whether the events are a fan that goes over itself so evenly that the odd rule leaves at most
// this share of it.
bool is_cancelled_fan(const Model& model, Events events, double share) {
  if (model.rule != GLU_TESS_WINDING_ODD || !is_whole_fan(model, events)) return false;
  const CoverOracle oracle = model.oracle();
  const double region = oracle.error({}, model.vertices);
  return region < share * oracle.error(events, model.vertices);
}

// Mesa's fan stands where the right cover would be next to nothing. And a caller that cannot
// combine may get nothing, or that fan although it overlaps itself.
bool is_excused(const Job& job, const Model& model, Events events) {
  if (is_cancelled_fan(model, events, 2e-3)) return true;
  if (can_combine(job, model)) return false;
  return !has(events, "vertex") || is_whole_fan(model, events);
}

// A correction asked for a crossing that the reference did not, and got no data. The polygon then
// has to start again, and come out as if there were no such correction.
Verdict judge_declined(const Model& model, Events reference, Events candidate) {
  const auto declined = std::ranges::find_if(candidate, is_crossing);
  Trace rest(candidate.begin(), declined);
  std::erase_if(rest, [](const Event& event) { return event.name == "combine"; });
  rest.insert(rest.end(), declined + 1, candidate.end());
  const Verdict verdict = judge_calls(model, reference, rest);
  return verdict.kind == Verdict::Kind::differs ? verdict : Verdict::corrected("declined crossing");
}

// The reference's errors, but for those that depend on its crossings.
bool has_same_errors(Events reference, Events candidate) {
  const auto errors = [](Events events) {
    Trace found = all_named(events, "error");
    std::erase_if(found, [](const Event& error) {
      return number(error, 0) == GLU_TESS_NEED_COMBINE_CALLBACK;
    });
    return found;
  };
  return compare(errors(reference), errors(candidate)).is_same();
}

bool is_told(const Model& model, Events events) {
  return has(events, "vertex") || !model.has_callback(GLU_TESS_ERROR) ||
         has(events, "error", GLU_TESS_NEED_COMBINE_CALLBACK);
}

Verdict judge_polygon(const Job& job, const Model& model, Events reference, Events candidate) {
  Verdict verdict = judge_calls(model, reference, candidate);
  if (verdict.kind != Verdict::Kind::differs || !model.shows_output()) return verdict;
  // A contour of one or two points encloses nothing, so its NaNs are no reason to differ.
  if (model.had_nan && !model.had_nan_corner && has(reference, "vertex")) return verdict;
  if (fault_in_stream(job, model, candidate) != nullptr || !has_same_errors(reference, candidate))
    return verdict;

  const CoverOracle oracle = model.oracle();
  const Trace theirs = framed(model, reference);
  const Trace ours = framed(model, candidate);
  const double our_error = oracle.error(ours, model.vertices);
  const bool is_right = our_error <= oracle.right_up_to();
  // Nothing excuses a picture that has vanished, unless the region itself is empty.
  if (has(theirs, "vertex") && !has(ours, "vertex") && !(is_right && our_error < 1e-6))
    return verdict;

  if (is_right || (is_excused(job, model, ours) && is_told(model, ours))) {
    if (model.had_nan) return Verdict::corrected("coordinate not a number");
    if (has(reference, "runaway")) return Verdict::corrected("runaway crossings");
    if (model.boundary_only != model.mesa_boundary_only)
      return Verdict::corrected("bad winding rule");
    if (has_nan(model.normal)) return Verdict::corrected("normal not a number");
  }
  // Otherwise only a wrong cover is a reason to differ.
  const double their_error = oracle.error(theirs, model.vertices);
  if (has(reference, "error", GLU_TESS_NEED_COMBINE_CALLBACK) ||
      their_error <= oracle.wrong_from() || is_cancelled_fan(model, theirs, 5e-4))
    return verdict;
  if (is_right && their_error > 10 * our_error) return Verdict::corrected("wrong cover");
  const bool is_declined = job.combine_returns_null && std::ranges::any_of(candidate, is_crossing);
  return is_declined ? judge_declined(model, reference, candidate) : verdict;
}

Verdict specified_polygon(const Job& job, const Model& model, Events reference, Events candidate) {
  if (model.had_nan || has_nan(model.normal) || model.boundary_only != model.mesa_boundary_only)
    return Verdict::allowed(undefined_input);
  if (!has_same_errors(reference, candidate)) return Verdict::differs("other errors are reported");
  if (!model.shows_output()) return Verdict::differs("the callbacks do not show the region");
  if (const char* fault = fault_in_stream(job, model, candidate)) return Verdict::differs(fault);
  const CoverOracle oracle = model.oracle();
  const auto is_right = [&](Events events) {
    // Crossings may have the precision of floats.
    return oracle.error(framed(model, events), model.vertices) <= oracle.right_up_to() + 1e-5;
  };
  const bool lacks_crossing = !can_combine(job, model) && !has(candidate, "vertex") &&
                              is_told(model, candidate) && !is_right(reference);
  return lacks_crossing || is_right(candidate)
             ? Verdict::allowed("the triangles of a region, and their order")
             : Verdict::differs("the region is not the one that the winding rule gives");
}

Verdict judge_property(const Model& model, const Step& step, Events reference, Events candidate) {
  // The step's own event stands just before `done`.
  Trace mended(reference.begin(), reference.end());
  if (reference.empty() || candidate.size() < 2) return compare(reference, candidate);
  const Event& own = candidate[candidate.size() - 2];
  if (model.has_bad_rule && has({&own, 1}, "error", GLU_INVALID_VALUE)) {
    mended.insert(mended.end() - 1, own);
  } else if (step.call == Call::get_property && mended.size() >= 2 &&
             model.boundary_only != model.mesa_boundary_only &&
             has({&own, 1}, "property", GLU_TESS_BOUNDARY_ONLY) &&
             number(own, 1) == (model.boundary_only ? 1 : 0)) {
    mended[mended.size() - 2] = own;
  }
  return compare(mended, candidate).is_same() ? Verdict::corrected("bad winding rule")
                                              : compare(reference, candidate);
}

}  // namespace

Verdict Tessellations::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  Verdict verdict;
  Model model;
  Events their_rest = reference;
  Events our_rest = candidate;
  while (model.advance(job)) {
    const Step& step = job.steps[model.steps_taken - 1];
    const Events theirs = next_part(their_rest);
    const Events ours = next_part(our_rest);
    if (compare(theirs, ours).is_same()) continue;
    Verdict part = ends_polygon(step.call) ? judge_polygon(job, model, theirs, ours)
                                           : judge_property(model, step, theirs, ours);
    if (part.kind == Verdict::Kind::differs || has(theirs, "runaway")) return part;
    // Nearly every job has the null pointers, so any other correction says more.
    if (verdict.is_same() || verdict.detail.starts_with("null")) verdict = std::move(part);
  }
  const Verdict rest = compare(their_rest, our_rest);
  return rest.is_same() ? verdict : rest;
}

Verdict Tessellations::judge_by_specification(const Job& job, const Trace& reference,
                                              const Trace& candidate) {
  Verdict verdict = Verdict::allowed(undefined_input);
  Model model;
  Events their_rest = reference;
  Events our_rest = candidate;
  while (model.advance(job)) {
    const Events theirs = next_part(their_rest);
    const Events ours = next_part(our_rest);
    if (compare(theirs, ours).is_same()) continue;
    if (ends_polygon(job.steps[model.steps_taken - 1].call)) {
      verdict = specified_polygon(job, model, theirs, ours);
    } else if (!model.has_bad_rule && model.boundary_only == model.mesa_boundary_only) {
      return Verdict::differs("a property, or an error, is another");
    }
    if (verdict.kind == Verdict::Kind::differs || has(theirs, "runaway")) return verdict;
  }
  return has_same_errors(their_rest, our_rest) ? verdict
                                               : Verdict::differs("other errors are reported");
}

bool Tessellations::covers_rightly(const Job& job, const Trace& trace, double slack) {
  Model model;
  Events rest = trace;
  while (model.advance(job)) {
    const Step& step = job.steps[model.steps_taken - 1];
    const Trace part = framed(model, next_part(rest));
    if (!ends_polygon(step.call) || !model.shows_output() || is_excused(job, model, part)) continue;
    const CoverOracle oracle = model.oracle();
    if (oracle.error(part, model.vertices) > oracle.right_up_to() + slack) return false;
  }
  return true;
}

}  // namespace glung::cases
