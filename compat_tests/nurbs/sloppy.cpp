// Faulty input from which Mesa draws something usable, and input that it refuses though it is
// sound.
#include <cmath>

#include "glux/shared.hpp"
#include "nurbs/object.hpp"
#include "tools/harness/context.hpp"

namespace glung::test {
namespace {

Steps wrongly_wound() {
  return as_surface(flat_patch() + unit_square() +
                    polygon_trim({{0.3, 0.3}, {0.6, 0.3}, {0.6, 0.6}, {0.3, 0.6}}));
}

// An open spline of order 2 through the corners.
Step straight_trim(const Corners& corners) {
  const int count = static_cast<int>(corners.size());
  return curve(GLU_MAP1_TRIM_2, clamped(2, count), [&](Vec2d at) {
    const Vec2d corner = corners[std::lround(at.x * (count - 1))];
    return Coordinates{corner.x, corner.y};
  });
}

Nurbs::Direction scaled_knots(Nurbs::Direction along, float factor) {
  for (float& knot : along.knots) knot *= factor;
  return along;
}

}  // namespace

TEST_CASE("A hole that is wound the wrong way leaves the surface drawn", "[hard]") {
  const harness::Context context;
  for (const harness::Library* glu : {&mesa(), &ours()})
    CHECK(Outcome(by_steps(10) + wrongly_wound(), *glu).drawing.layers_at({0.113, 0.127}) == 1);
  const Outcome outcome(by_steps(10) + wrongly_wound());
  CHECK(outcome.errors == Errors{GLU_NURBS_ERROR28});
  CHECK(outcome.drawing.area() == Approx(1));
}

TEST_CASE("The porting API reports faulty trims each time that it draws them") {
  const harness::Context gl;
  const SharedContext context;
  Object object;
  object.take({property(GLU_NURBS_MODE, GLU_NURBS_RENDERER)});
  for (int time = 0; time < 4; ++time) {
    object.take(wrongly_wound());
    CHECK(object.seen().find(error(GLU_NURBS_ERROR28)) != std::string::npos);
  }
}

TEST_CASE("A trim point that is no number is left out", "[hard]") {
  const Steps hole = polygon_trim({{0.3, 0.3}, {0.3, 0.6}, {std::nan(""), 0.5}, {0.6, 0.3}});
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + unit_square() + hole));
  CHECK(outcome.errors == Errors{GLU_NURBS_ERROR31});
  CHECK(outcome.drawing.area() == Approx(1 - 0.045));
}

TEST_CASE("A tolerance of zero or less draws coarsely", "[hard]") {
  const harness::Context context;
  const Steps settings = by_length(GENERATE(0.0F, -1.0F));
  const Steps line = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), wavy)});
  for (const harness::Library* glu : {&mesa(), &ours()}) {
    CHECK(Outcome(settings + line, *glu).drawing.segments.size() == 64);
    for (const Steps& trims : {Steps{}, unit_square()}) {
      const Outcome outcome(settings + as_surface(flat_patch() + trims), *glu);
      CHECK(outcome.errors.empty());
      CHECK(outcome.drawing.area() == Approx(1));
      CHECK(outcome.drawing.triangles.size() == Approx(250).epsilon(0.2));
    }
  }
}

TEST_CASE("A curve that is too fine is reported, and drawn coarsely", "[hard]") {
  const harness::Context context;
  const Steps steps = by_length(1e-12F) + as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), wavy)});
  for (const harness::Library* glu : {&mesa(), &ours()})
    CHECK(Outcome(steps, *glu).drawing.segments.size() == 64);
  CHECK(Outcome(steps).errors == Errors{GLU_OUT_OF_MEMORY});
}

TEST_CASE("Gaps between trims are judged by the size of the domain", "[hard]") {
  const float size = GENERATE(0.01F, 1.0F, 1000.0F);
  const Nurbs::Direction along = scaled_knots(clamped(2, 2), size);
  const auto with_gap = [&](double gap) {
    const Steps trim{{Entry::begin_trim},
                     straight_trim({{0, 0}, {size, 0}, {size, size * (1 - gap)}}),
                     straight_trim({{size, size}, {0, size}, {size * gap, 0}}),
                     {Entry::end_trim}};
    return Outcome(by_length(0.2F) +
                   as_surface(Steps{surface(GL_MAP2_VERTEX_3, along, along, flat)} + trim));
  };
  CHECK(with_gap(0.003).errors.empty());
  CHECK(with_gap(0.003).drawing.area() == Approx(size * size).epsilon(0.003));
  CHECK(with_gap(0.02).errors == Errors{GLU_NURBS_ERROR31});
}

TEST_CASE("Knots that are close are no repeats", "[hard]") {
  const auto drawn = [](const Nurbs::Direction& u, const NetFunction& point) {
    return Outcome(by_length(0.2F) +
                   as_surface({surface(GL_MAP2_VERTEX_3, u, clamped(3, 3), point)}));
  };
  Nurbs::Direction close = clamped(3, 5);
  close.knots[3] = 5e-6F;
  for (const Nurbs::Direction& u :
       {close, scaled_knots(clamped(3, 9), 1e-6F), scaled_knots(clamped(3, 30), 1e-4F)}) {
    const Outcome outcome = drawn(u, wavy);
    CHECK(outcome.errors.empty());
    CHECK(outcome.drawing.area() == Approx(u.knots.back()));
    outcome.check_on_splines();
  }

  Nurbs::Direction equal = clamped(3, 5);
  equal.knots[3] = 0;
  CHECK(drawn(equal, wavy).errors == Errors{GLU_NURBS_ERROR5});
  // If the span that has vanished had no extent either, nothing is lost.
  const Outcome harmless = drawn(equal, [](Vec2d at) {
    return wavy({std::max(at.x, 0.25), at.y});
  });
  CHECK(harmless.errors.empty());
  CHECK(harmless.drawing.area() == Approx(1));
}

}  // namespace glung::test
