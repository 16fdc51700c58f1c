// The callbacks are Mesa's, and cover what the winding rule says.
#include <algorithm>

#include "support/differential.hpp"
#include "tess/checks.hpp"
#include "tess/large_shapes.hpp"

namespace glung::test {
namespace {

TEST_CASE("seeded polygons give Mesa's callbacks") {
  const Tally tally = check_against_mesa<Tessellations>(20000);
  CHECK(tally.same > scaled(20000) / 2);
}

TEST_CASE("seeded polygons are covered as their winding numbers say") {
  for (int index = 0; index < scaled(10000); ++index) {
    Random random(1, index);
    const Job job = Tessellations::generate(random);
    INFO("case " << index);
    REQUIRE(Tessellations::covers_rightly(job, our_trace(job)));
  }
}

TEST_CASE("the judge notices a wrong stream") {
  const Job job = polygon_job({square, bow_tie});
  const Trace right = our_trace(job);
  const auto is_vertex = [](const Event& event) { return event.name == "vertex"; };
  Trace wrong = right;
  const auto vertex = std::find_if(wrong.begin(), wrong.end(), is_vertex);
  std::iter_swap(vertex, vertex + 1);
  CHECK(Tessellations::judge(job, right, wrong).kind == Verdict::Kind::differs);
  CHECK(Tessellations::judge(job, wrong, right).detail == "wrong cover");

  // The same triangles in another order are right, but they are not the reference's.
  const Job other = polygon_job({square, bow_tie}, Mode::edge_flags);
  CHECK(Tessellations::judge(job, right, our_trace(other)).kind == Verdict::Kind::differs);
}

// They are turned together, so their corners lie within rounding of each other's sides.
Job union_of_rectangles(Random& random) {
  Contours contours(random.integer(2, 12));
  for (Contour& corners : contours) {
    const Contour places = on_grid(random, 2, 3);
    const double x = places[0][0], y = places[0][1];
    const double right = x + 1 + places[1][0], top = y + 1 + places[1][1];
    corners = flat({{x, y}, {right, y}, {right, top}, {x, top}});
  }
  rotate(contours, 0, 1, random.real(0, 6));
  Job job = polygon_job(contours, Mode::edge_flags, GLU_TESS_WINDING_NONZERO, {0, 0, 1});
  std::erase_if(job.steps, [](const auto& step) {
    return step.which == GLU_TESS_BEGIN || step.which == GLU_TESS_END ||
           step.which == GLU_TESS_ERROR;
  });
  return job;
}

TEST_CASE("a wrong cover is corrected with the fewest callbacks, but not by wrong edge flags") {
  // Mesa reads freed memory on a few such unions in a thousand, though on none of these.
  Random random(1);
  int corrected = 0;
  for (int index = 0; index < 150; ++index) {
    const Job job = union_of_rectangles(random);
    const Trace reference = Tessellations::perform(job, mesa());
    Trace trace = our_trace(job);
    const Verdict verdict = Tessellations::judge(job, reference, trace);
    REQUIRE(verdict.kind != Verdict::Kind::differs);
    if (verdict.detail != "wrong cover") continue;
    ++corrected;
    for (Event& event : trace) {
      if (event.name == "edge flag") event.values[0] = 1 - std::get<std::int64_t>(event.values[0]);
    }
    REQUIRE(Tessellations::judge(job, reference, trace).kind == Verdict::Kind::differs);
    std::erase_if(trace, [](const Event& event) { return event.name != "done"; });
    REQUIRE(Tessellations::judge(job, reference, trace).kind == Verdict::Kind::differs);
  }
  CHECK(corrected > 0);
}

TEST_CASE("large shapes give Mesa's callbacks") {
  for (const auto& [name, shape] : large_shapes(1500)) {
    for (const Mode mode : all_modes) {
      for (const double quarters : {0.0, 1.0, 2.3}) {
        INFO(name << " turned by " << quarters);
        check_as_mesa(polygon_job(turned(shape, quarters), mode));
      }
    }
  }
  Random random(1);
  check_as_mesa(polygon_job({scribble(random, 150)}));
}

TEST_CASE("hundreds of stacked rectangles give Mesa's callbacks") {
  for (const double shift : {0, 1}) {
    const Contours stack = stacked_rectangles(300, 300, shift);
    check_as_mesa(polygon_job(stack, Mode::primitives, GLU_TESS_WINDING_NONZERO));
  }
}

TEST_CASE("polygons, with any in GLU_NG_POLYGONS, give Mesa's callbacks under each rule") {
  auto polygons = real_polygons();
  polygons["overlapping rings"] = {ring(0, 0, 2, 30), ring(1, 0, 2, 20), ring(0, 1, 1, 9, -1)};
  for (const auto& [name, polygon] : polygons) {
    for (const Mode mode : all_modes) {
      for (unsigned rule = GLU_TESS_WINDING_ODD; rule <= GLU_TESS_WINDING_ABS_GEQ_TWO; ++rule) {
        INFO(name << " under rule " << rule);
        const Job job = polygon_job(polygon, mode, rule);
        check_as_mesa(job);
        CHECK(Tessellations::covers_rightly(job, our_trace(job)));
      }
    }
  }
}

TEST_CASE("a lone triangle with edge flags gives Mesa's callbacks") {
  for (int index = 0; index < scaled(1500); ++index) {
    Random random(3, index);
    Contours contours{random.chance(0.5) ? on_grid(random, 3, 3) : scribble(random, 3)};
    const double height = random.pick({1.0, 1.0, 1e-7, 1e-9, 1e-15});
    const double shift = random.pick({0.0, 0.0, -5e6, 1e14});
    change_points(contours, [&](Position& p) { p[1] *= height; });
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (random.chance(0.3)) rotate(contours, axis, (axis + 1) % 3, random.real(0, 7));
    }
    change_points(contours, [&](Position& p) { p[1] += shift; });
    const GLenum rule = random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_ABS_GEQ_TWO);
    const Position normal = random.pick({Position{}, Position{}, up, Position{0.3, -1, -2}});
    CAPTURE(index);
    check_as_mesa(polygon_job(contours, Mode::edge_flags, rule, normal));
  }
}

TEST_CASE("the tolerance is stored and has no effect") {
  Job job = polygon_job({square, bow_tie});
  job.steps.insert(job.steps.begin(), {{Call::property, GLU_TESS_TOLERANCE, {0.9}},
                                       {Call::get_property, GLU_TESS_TOLERANCE}});
  CHECK(verdict_on(job).kind != Verdict::Kind::differs);
  CHECK(number(events_named(our_trace(job), "property").at(0), 1) == 0.9);
}

TEST_CASE("Mesa's private callback is accepted, and turns the fan shortcut off") {
  Job job = polygon_job({ring(0, 0, 1, 9)});
  const Trace with_fan = events_named(our_trace(job), "begin");
  job.steps.insert(job.steps.begin(), {Call::callback, GLU_TESS_COMBINE_DATA + 1, {1}});
  CHECK(number(with_fan.at(0), 0) == GL_TRIANGLE_FAN);
  CHECK(number(events_named(our_trace(job), "begin").at(0), 0) != GL_TRIANGLE_FAN);
  CHECK(events_named(our_trace(job), "error").empty());
}

TEST_CASE("a tangle that Mesa covers rightly keeps Mesa's callbacks") {
  // On these, a doubtful first attempt has to be confirmed by a second.
  const int index = GENERATE(380, 5345, 22765, 23263);
  Random random(2, index);
  check_as_mesa(polygon_job(tangle(random), all_modes[index % 3], GLU_TESS_WINDING_ODD, up));
}

TEST_CASE("a fan far from the origin may overlap itself by rounding") {
  // The last spoke runs along the first, and rounding puts it just beyond.
  Contours fan{flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {3, 2e-9}})};
  check_cover_is_corrected(polygon_job(fan));
  change_points(fan, [](Position& p) { p = {p[0] + 5e6, p[1] + 5e6, 0}; });
  CHECK(verdict_on(polygon_job(fan)).is_same());
}

}  // namespace
}  // namespace glung::test
