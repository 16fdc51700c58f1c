// The judge uses the measure in space: to prove Mesa wrong, and to see a candidate that is.
#include <numbers>

#include "nurbs/in_space.hpp"
#include "tools/cases/nurbs/comparison.hpp"
#include "tools/harness/context.hpp"

namespace glung::test {
namespace {

using harness::Trace;
using harness::Verdict;
using std::numbers::pi;

// Judges what the candidate drew of one script as though it had been given another.
Verdict verdict_on(const Steps& asked, const Steps& drawn,
                   const harness::Library& reference = mesa(),
                   const harness::Library& candidate = ours()) {
  const Nurbs::Job job{asked, {}};
  return Nurbs::judge(job, Nurbs::perform(job, reference), Nurbs::perform({drawn, {}}, candidate));
}

bool is_difference(const Verdict& verdict) {
  return verdict.kind == Verdict::Kind::differs;
}

void check_proven(const Steps& steps, const std::string& name) {
  const Verdict verdict = verdict_on(steps, steps);
  CHECK(verdict.detail == name);
  CHECK(verdict.kind == Verdict::Kind::corrected);
  CHECK(is_difference(verdict_on(steps, steps, ours(), mesa())));
}

Steps disc(double radius = 0.45) {
  return as_surface(Steps{plane_over({1, 1})} +
                    trim_loop({circular_arc({0.5, 0.5}, radius, 0, 2 * pi)}));
}

}  // namespace

TEST_CASE("The NURBS judge proves that Mesa's trims miss the tolerance", "[space]") {
  const harness::Context context;
  const Steps asked = by_object_error(1e-3) + disc();
  check_proven(asked, "the tolerance is kept");
  // Better than Mesa is not good enough, and nor is far too fine, or beside the trim.
  CHECK(is_difference(verdict_on(asked, by_object_error(4e-3) + disc())));
  CHECK(is_difference(verdict_on(asked, by_object_error(1e-5) + disc())));
  CHECK(is_difference(verdict_on(asked, by_object_error(1e-3) + disc(0.4497))));
  // Where Mesa meets the tolerance, a finer border is a difference.
  CHECK(is_difference(verdict_on(by_object_error(0.3) + disc(), asked)));
}

TEST_CASE("The NURBS judge proves that Mesa's curve misses the tolerance", "[space]") {
  const harness::Context context;
  const auto arch = [](double height) {
    const auto point = [=](Vec2d at) {
      return Coordinates{600 * at.x, height * at.x * (1 - at.x)};
    };
    return as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 5), point)});
  };
  const Steps asked = by_object_length(1) + arch(900);
  check_proven(asked, "the tolerance is kept");
  CHECK(is_difference(verdict_on(asked, by_object_length(2) + arch(900))));
  CHECK(is_difference(verdict_on(asked, by_object_length(0.05) + arch(900))));
  CHECK(is_difference(verdict_on(asked, by_object_length(1) + arch(901))));
  CHECK(is_difference(verdict_on(by_object_length(20) + arch(900), asked)));
}

TEST_CASE("The NURBS judge proves that Mesa's triangles are needless", "[space]") {
  const harness::Context context;
  const Steps pipe =
      as_surface(Steps{revolved(straight({20, 0}, {20, 40}), 1.5)} +
                 trim_loop({straight({0, 0}, {1.5, 0}), bezier({{1.5, 0}, {1.5, 20}, {1.5, 40}}),
                            straight({1.5, 40}, {0, 40}), bezier({{0, 40}, {0, 20}, {0, 0}})}));
  check_proven(by_object_length(10) + pipe, "needless triangles are left out");
  CHECK(is_difference(verdict_on(by_object_length(10) + pipe, by_object_length(30) + pipe)));
}

TEST_CASE("The NURBS judge proves that Mesa refuses a sound shape", "[space]") {
  const harness::Context context;
  Steps gapped = disc();
  gapped[3].points[0] += 1e-4F;
  Steps close_knots = as_surface({surface(GL_MAP2_VERTEX_3, clamped(2, 3), clamped(2, 2), flat)});
  close_knots[1].u.knots[2] = 5e-6F;
  Steps line = as_curve({curve(GL_MAP1_VERTEX_3, clamped(2, 3), flat)});
  line[1].u.knots[2] = 5e-6F;
  for (const Steps& shape : {gapped, close_knots, line}) {
    if (mesa_survives<Nurbs>({shape, {}}))
      check_proven(by_object_length(0.2) + shape, "a sound shape is drawn");
  }
}

TEST_CASE("The NURBS judge wants a picture and a true reason with an error", "[space]") {
  if (!mesa_survives_faulty_trims) return;
  const harness::Context context;
  const auto holed = [](int corners) {
    return by_steps(10) +
           as_surface(flat_patch() + unit_square() + polygon_trim(ring({0.5, 0.5}, 0.2, corners)));
  };
  check_proven(holed(6), "faulty trims are reported");
  // The hole is cut out though it is wound the wrong way; sound trims get the error.
  CHECK(is_difference(verdict_on(holed(6), holed(-6))));
  CHECK(is_difference(verdict_on(holed(-6), holed(6))));

  const Nurbs::Job job{holed(6), {}};
  Trace only_error = Nurbs::perform(job, ours());
  std::erase_if(only_error, [](const harness::Event& event) {
    return std::ranges::count(std::array{"begin", "normal", "vertex", "end"}, event.name) > 0;
  });
  CHECK(is_difference(Nurbs::judge(job, Nurbs::perform(job, mesa()), only_error)));

  // The loops do not cross.
  Trace other_error = Nurbs::perform(job, ours());
  std::ranges::find(other_error, "error", &harness::Event::name)->values[0] =
      std::int64_t{GLU_NURBS_ERROR29};
  CHECK(is_difference(Nurbs::judge(job, Nurbs::perform(job, mesa()), other_error)));
}

TEST_CASE("The NURBS judge sees triangles that cut through a cylinder", "[space]") {
  // Both have one border, one area and one density in (u, v).
  const Nurbs::Job job{
      by_object_error(0.01) + as_surface(Steps{revolved(straight({1, 0}, {1, 1}), 1.5)} +
                                         trim_loop(rectangle({1.5, 1}))),
      {}};
  const Shape shape = shapes_of(job).back();
  const auto mesh = [&](GLenum primitive, const Corners& places) {
    Drawing drawing;
    for (const Vec2d at : places)
      drawing.samples.emplace_back(Sample{at}).values[position] =
          value_at(*shape.maps[position], at);
    drawing.join(primitive, 0);
    return drawing;
  };
  Corners zigzag;
  Corners bottom;
  Corners round;
  for (int i = 0; i <= 12; ++i) {
    zigzag.insert(zigzag.end(), {{i / 8.0, 1}, {i / 8.0, 0}});
    bottom.push_back({i / 8.0, 0});
  }
  for (int i = 0; i < 12; ++i)
    round.insert(round.end(),
                 {{0, 1}, bottom[i], bottom[i + 1], {1.5, 0}, {(i + 1) / 8.0, 1}, {i / 8.0, 1}});
  const Drawing strip = mesh(GL_QUAD_STRIP, zigzag);
  std::string correction;
  CHECK_FALSE(compare_drawings(shape, strip, {}, strip, correction));
  const Fault fault = compare_drawings(shape, strip, {}, mesh(GL_TRIANGLES, round), correction);
  CHECK(fault.value_or("").starts_with("triangles of"));
}

TEST_CASE("The NURBS judge knows the object method that outlasts the next in Mesa", "[space]") {
  const harness::Context context;
  const Steps shape = as_surface({surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), wavy)});
  check_proven(Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH),
                     property(GLU_SAMPLING_METHOD, GLU_PATH_LENGTH)} +
                   shape,
               "the method last set is used");
}

}  // namespace glung::test
