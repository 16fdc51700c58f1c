// The judge names Mesa's faults with trims, and still sees a candidate that is wrong.
#include "nurbs/outcome.hpp"
#include "tools/cases/nurbs/comparison.hpp"
#include "tools/harness/context.hpp"

namespace glung::test {
namespace {

using harness::Event;
using harness::Trace;
using harness::Verdict;

Steps open_trim(const Corners& corners) {
  return {{Entry::begin_trim}, polyline(corners), {Entry::end_trim}};
}

Nurbs::Job job_of(const Steps& trim, const Steps& sampling = by_steps(20)) {
  const Steps map{surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), wavy)};
  return {sampling + as_surface(map + trim), {}};
}

Trace drawn(const Nurbs::Job& job) {
  return Nurbs::perform(job, ours());
}

// Of each event of that name.
template <class Change>
Trace with_floats(Trace trace, std::string_view name, Change change) {
  for (Event& event : trace) {
    if (event.name != name) continue;
    change([&](int i) -> float& { return std::get<float>(event.values.at(i)); });
  }
  return trace;
}

// With its first fan spoilt. The change gets the trace and the place of the fan's first event.
template <class Change>
Trace with_fan(Trace trace, Change change) {
  const auto fan = std::ranges::find_if(trace, [](const Event& event) {
    return identical(event, {"begin", {std::int64_t{GL_TRIANGLE_FAN}}});
  });
  REQUIRE(fan != trace.end());
  change(trace, fan);
  return trace;
}

void check_corrected(const Steps& trim, const Trace& reference, const std::string& name) {
  const Nurbs::Job job = job_of(trim);
  const Trace right = drawn(job);
  const Verdict verdict = Nurbs::judge(job, reference, right);
  CHECK(verdict.detail == name);
  CHECK(verdict.kind == Verdict::Kind::corrected);

  const auto differs = [&](const Trace& expected, const Trace& found) {
    return Nurbs::judge(job, expected, found).kind == Verdict::Kind::differs;
  };
  CHECK(differs(right, reference));
  // One that is too coarse may be just what Mesa draws, but is no correction.
  for (const float steps : {2.0F, 4.0F, 6.0F})
    CHECK(Nurbs::judge(job, reference, drawn(job_of(trim, by_steps(steps)))).detail != name);
  // Off the surface; normals turned; a hole; a crack.
  CHECK(differs(reference, with_floats(right, "vertex", [](auto at) { at(2) += 1e-3F; })));
  CHECK(differs(reference, with_floats(right, "normal", [](auto at) { at(2) = -at(2); })));
  CHECK(differs(reference, with_fan(right, [](Trace&, auto fan) {
                  fan->values[0] = std::int64_t{GL_POINTS};
                })));
  CHECK(differs(reference, with_fan(right, [](Trace& trace, auto fan) {
                  Event& vertex = *std::ranges::find(fan, trace.end(), "vertex", &Event::name);
                  std::get<float>(vertex.values.at(3)) += 1e-6F;
                })));
  // A reference without the fault excuses nothing.
  CHECK(differs(right, drawn(job_of(trim, by_steps(31)))));

  Steps shifted = trim;
  for (float& coordinate : shifted[1].points) coordinate += 0.003F;
  CHECK(differs(reference, drawn(job_of(shifted))));
}

}  // namespace

TEST_CASE("The NURBS judge knows the lattice that Mesa drops at a sharp tip") {
  const harness::Context context;
  const Steps trim = polygon_trim({{0.02, 0.03}, {0.98, 0.9}, {0.4, 0.65}});
  const Nurbs::Job job = job_of(trim);
  const Trace reference = Nurbs::perform(job, mesa());
  check_corrected(trim, reference, "the tolerance is kept");
  CHECK(Nurbs::judge(job, reference, drawn(job_of(trim, by_steps(80)))).kind ==
        Verdict::Kind::differs);

  const Nurbs::Job rendered = job_of(trim, {property(GLU_SAMPLING_TOLERANCE, 10)});
  CHECK(Nurbs::judge(rendered, Nurbs::perform(rendered, mesa()), drawn(rendered)).detail ==
        "the tolerance is kept");
}

TEST_CASE("The NURBS judge knows the corner that Mesa loses of an open loop") {
  const harness::Context context;
  const Corners corners{{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}};
  const Trace reference = Nurbs::perform(job_of(open_trim(corners)), mesa());
  check_corrected(open_trim(corners), reference, "an open polyline loop is closed");

  const Nurbs::Job closed = job_of(polygon_trim(corners));
  CHECK(Nurbs::judge(closed, reference, drawn(closed)).kind == Verdict::Kind::differs);
}

TEST_CASE("The NURBS judge knows a point of Mesa's lattice on a trim") {
  const harness::Context context;
  // The long edge is the diagonal of the triangle's box, and so passes the middle of its lattice.
  // Rounding decides whether Mesa takes that point.
  int taken = 0;
  for (int i = 0; i < 20; ++i) {
    const Steps trim =
        polygon_trim({{0.7718, 0.0482}, {0.6455, 0.1692}, {0.0506 + 1e-3 * i, 0.476 - 7e-4 * i}});
    const Nurbs::Job job = job_of(trim, by_steps(3));
    const Verdict verdict = Nurbs::judge(job, Nurbs::perform(job, mesa()), drawn(job));
    CHECK(verdict.kind != Verdict::Kind::differs);
    taken += verdict.detail == "no point of the lattice is put on a trim" ? 1 : 0;
    // Inner points that the candidate lacks are not excused.
    CHECK(Nurbs::judge(job, drawn(job_of(trim, by_steps(90))), drawn(job)).kind ==
          Verdict::Kind::differs);
  }
  CHECK(taken > 0);
}

TEST_CASE("The NURBS judge proves corrections on surfaces that are culled or outlined") {
  const harness::Context context;
  const Steps display = GENERATE(Steps{}, Steps{property(GLU_U_STEP, 2)},
                                 Steps{property(GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH)});
  const auto job_with = [&](const Steps& trim, float shift, bool culling) {
    Step view{Entry::load_matrices};
    view.view = Nurbs::View{};
    view.view->modelview[12] = shift;
    const Steps map{surface(GL_MAP2_VERTEX_3, clamped(4, 7), clamped(3, 4), wavy)};
    return Nurbs::Job{by_length(9) + display + Steps{view, property(GLU_CULLING, culling ? 1 : 0)} +
                          as_surface(map + trim),
                      {}};
  };
  const auto loop = [](int order) { return spline_trim(ring({0.5, 0.5}, 0.45, 12), order); };
  const bool culling = GENERATE(false, true);
  const Nurbs::Job job = job_with(loop(9), 0.6F, culling);
  const Trace reference = Nurbs::perform(job_with(loop(4), 0.6F, culling), mesa());
  const auto verdict = [&](const Trace& found) { return Nurbs::judge(job, reference, found); };
  const Trace right = drawn(job);
  CHECK(verdict(right).detail == "trim curves of high order are evaluated right");

  // Culled where it is in view; culled though that was not asked for; its last primitive lost.
  CHECK(verdict(drawn(job_with(loop(9), 0.9F, true))).kind == Verdict::Kind::differs);
  if (!culling) CHECK(verdict(drawn(job_with(loop(9), 0.6F, true))).kind == Verdict::Kind::differs);
  Trace lacking = right;
  std::ranges::find(lacking.rbegin(), lacking.rend(), "begin", &Event::name)->values[0] =
      std::int64_t{GL_POINTS};
  CHECK(verdict(lacking).kind == Verdict::Kind::differs);
}

TEST_CASE("The NURBS judge does not pass a drawing that it can hold only in part") {
  const Outcome outcome(by_steps(2) + as_surface(flat_patch()));
  Drawing part = outcome.drawing;
  std::string correction;
  const Shape shape = shapes_of(outcome.job).back();
  CHECK_FALSE(compare_drawings(shape, part, {}, part, correction));
  part.is_cut_short = true;
  CHECK(compare_drawings(shape, part, {}, part, correction) == "too many samples to compare");
}

TEST_CASE("The NURBS judge knows a trim curve of high order that is drawn wrongly") {
  const harness::Context context;
  const auto loop = [](int order) { return spline_trim(ring({0.5, 0.5}, 0.45, 12), order); };
  // Mesa may crash on such a curve, so its drawing of another stands in.
  const Trace reference = Nurbs::perform(job_of(loop(4)), mesa());
  check_corrected(loop(GENERATE(9, 24)), reference,
                  "trim curves of high order are evaluated right");

  const Nurbs::Job low = job_of(loop(8));
  CHECK(Nurbs::judge(low, reference, drawn(low)).kind == Verdict::Kind::differs);
}

}  // namespace glung::test
