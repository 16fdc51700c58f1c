// The verdict on a whole NURBS script: its drawings, its picture and all else in the trace.
#include "tools/cases/nurbs/judge.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/nurbs/comparison.hpp"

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

bool reports_faulty_trims(const Event& event) {
  return std::ranges::any_of(std::array{GLU_NURBS_ERROR28, GLU_NURBS_ERROR29, GLU_NURBS_ERROR31},
                             [&](int error) {
                               return identical(event, {"error", {std::int64_t{error}}});
                             });
}

bool leaves_nothing_pushed(const Observation& seen) {
  return std::ranges::any_of(seen.rest, [](const Event& event) {
    return identical(event, {"attributes left pushed", {std::int64_t{0}}});
  });
}

// Mesa does not put these back when it gives a surface up.
void ignore_state_left(Observation& reference, Observation& candidate) {
  for (const char* name : {"attributes left pushed", "polygon modes"}) {
    extract(reference.rest, name);
    extract(candidate.rest, name);
  }
}

// Whether the reference gave a surface up in silence where the candidate says why. If so the two
// are made alike in all that follows from that.
bool reconcile_faulty_trims(Observation& reference, Observation& candidate) {
  const auto is_empty = [](const Drawing& drawing) { return drawing.samples.empty(); };
  if (std::ranges::any_of(reference.rest, reports_faulty_trims) ||
      std::ranges::none_of(candidate.rest, reports_faulty_trims) ||
      !leaves_nothing_pushed(candidate) || !std::ranges::all_of(candidate.drawings, is_empty) ||
      (leaves_nothing_pushed(reference) && !std::ranges::all_of(reference.drawings, is_empty)))
    return false;
  std::erase_if(candidate.rest, reports_faulty_trims);
  reference.drawings = candidate.drawings;
  ignore_state_left(reference, candidate);
  extract(reference.rest, "picture");
  extract(candidate.rest, "picture");
  return true;
}

Fault compare_pictures(Trace& reference, Trace& candidate) {
  const auto expected = extract(reference, "picture");
  const auto found = extract(candidate, "picture");
  if (expected.empty() && found.empty()) return std::nullopt;
  const auto* a = expected.empty() ? nullptr : std::get_if<harness::Picture>(&expected.front());
  const auto* b = found.empty() ? nullptr : std::get_if<harness::Picture>(&found.front());
  const double share = a != nullptr && b != nullptr ? share_that_differs(*a, *b) : 1;
  if (share < 0.02) return std::nullopt;
  return std::to_string(std::lround(100 * share)) + "% of the drawn pixels differ";
}

// The first fault. `redrawn` gets the name of a correction that changes the picture.
Fault compare_steps(const Nurbs::Job& job, Observation& reference, const Observation& candidate,
                    std::string& correction, std::string& redrawn) {
  const std::vector<Shape> shapes = shapes_of(job);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (restore_poles(shapes[i], reference.drawings[i], candidate.drawings[i]))
      correction = pole_correction;
    if (const Fault fault = compare_drawings(shapes[i], reference.drawings[i],
                                             reference.controls[i], candidate.drawings[i], redrawn))
      return "step " + std::to_string(i) + ": " + *fault;
  }
  return std::nullopt;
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
  if (reconcile_faulty_trims(expected, found)) correction = "faulty trims are reported";
  const Fault picture_fault = compare_pictures(expected.rest, found.rest);
  const auto gl_error = extract(expected.rest, "glGetError");
  const auto own_gl_error = extract(found.rest, "glGetError");

  std::string redrawn;
  const Fault fault = compare_steps(job, expected, found, correction, redrawn);
  if (!redrawn.empty() && !leaves_nothing_pushed(expected) && leaves_nothing_pushed(found))
    ignore_state_left(expected, found);
  if (Verdict verdict = harness::compare(expected.rest, found.rest); !verdict.is_same())
    return verdict;
  if (fault) return Verdict::differs(*fault);
  const bool clean = own_gl_error == std::vector<harness::Value>{std::int64_t{GL_NO_ERROR}};
  if (own_gl_error != gl_error && (redrawn.empty() || !clean))
    return Verdict::differs("another GL error is raised");
  if (!redrawn.empty()) return Verdict::corrected(redrawn);
  if (picture_fault) return Verdict::differs(*picture_fault);
  return correction.empty() ? Verdict{} : Verdict::corrected(correction);
}

}  // namespace glung::cases
