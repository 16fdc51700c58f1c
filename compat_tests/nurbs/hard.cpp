// Inputs on which Mesa goes wrong.
#include <numbers>

#include "nurbs/object.hpp"

namespace glung::test {

TEST_CASE("A rational curve's vertices are divided", "[hard]") {
  const auto arc = [](Vec2d at) {
    const double w = at.x == 0.5 ? std::numbers::sqrt2 / 2 : 1;
    return Coordinates{at.x < 1 ? w : 0, at.x > 0 ? w : 0, 0, w};
  };
  const Outcome outcome(by_steps(10) + as_curve({curve(GL_MAP1_VERTEX_4, clamped(3, 3), arc)}));
  REQUIRE(outcome.drawing.samples.size() > 10);
  for (const Sample& sample : outcome.drawing.samples) {
    const auto [x, y, z, w] = sample.values[position];
    CHECK(std::hypot(x, y) == Approx(1).margin(1e-6));
    CHECK(w == 1);
  }
}

TEST_CASE("The sampling method last set is used", "[hard]") {
  const Outcome outcome(by_steps(10) +
                        Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH),
                              property(GLU_SAMPLING_TOLERANCE, 0.02F)} +
                        as_surface(flat_patch()));
  double longest = 0;
  for (const auto& [from, to] : outcome.drawing.border()) {
    const Vec2d edge = *outcome.drawing.samples[to].at - *outcome.drawing.samples[from].at;
    longest = std::max(longest, std::hypot(edge.x, edge.y));
  }
  CHECK((longest > 0.019 && longest <= 0.02));
}

TEST_CASE("Arguments that crash Mesa get an error", "[hard]") {
  const harness::Library& glu = ours();
  Object object;
  Step patch = flat_patch().front();
  float* const knots = patch.u.knots.data();
  float* const points = patch.points.data();

  glu.gluNurbsCurve(object.nurbs, -1, knots, 3, points, 4, GL_MAP1_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR2));
  glu.gluNurbsCurve(object.nurbs, 8, nullptr, 3, points, 4, GL_MAP1_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR2));
  glu.gluNurbsSurface(object.nurbs, 8, knots, 8, knots, 12, 3, nullptr, 4, 4, GL_MAP2_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR36));
  glu.gluPwlCurve(object.nurbs, 4, nullptr, 2, GLU_MAP1_TRIM_2);
  CHECK(object.seen() == error(GLU_NURBS_ERROR36));
  glu.gluLoadSamplingMatrices(object.nurbs, points, nullptr, nullptr);
  CHECK(object.seen() == error(GLU_INVALID_VALUE));
  knots[5] = std::nanf("");
  object.take({patch});
  CHECK(object.seen() == error(GLU_NURBS_ERROR4));
  object.take(as_surface(flat_patch() + polygon_trim({{0, 0}, {1, 0}, {std::nan(""), 1}})));
  CHECK(object.seen() == error(GLU_NURBS_ERROR31));
  CHECK(object.still_works());
}

TEST_CASE("A polyline of no points adds nothing", "[hard]") {
  Steps trim = unit_square();
  trim.insert(trim.begin() + 1, polyline({}));
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trim));
  CHECK(outcome.errors.empty());
  CHECK(outcome.drawing.area() == Approx(1));
}

TEST_CASE("A null NURBS object is ignored", "[hard]") {
  harness::Trace trace;
  const harness::Spy spy(trace);
  for (int entry = 0; entry <= static_cast<int>(Entry::end_trim); ++entry)
    Nurbs::take({static_cast<Entry>(entry), GLU_CULLING}, ours(), nullptr);
  ours().gluDeleteNurbsRenderer(nullptr);
  REQUIRE(trace.size() == 1);
  CHECK(to_text(trace.front()) == "property(-1)");
}

TEST_CASE("A polyline loop that lacks its closing edge is closed", "[hard]") {
  const Steps trim{{Entry::begin_trim},
                   polyline({{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}}),
                   {Entry::end_trim}};
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trim));
  CHECK(outcome.errors.empty());
  CHECK(outcome.drawing.area() == Approx(0.64));
}

TEST_CASE("A trim may have corners at any distance") {
  const double far = GENERATE(1e6, 1e20, 3e38);
  const auto area_of = [](const Steps& trims) {
    const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trims));
    CHECK(outcome.errors.empty());
    return outcome.drawing.area();
  };
  CHECK(area_of(polygon_trim({{0.5, 0.25}, {0.5, 0.75}, {-far, 0.5}})) == Approx(0.25));
  CHECK(area_of(polygon_trim({{-far, -far}, {far, -far}, {far, far}, {-far, far}}) +
                polygon_trim({{0.25, 0.25}, {0.25, 0.75}, {0.75, 0.25}})) == Approx(0.875));
  CHECK(area_of(polygon_trim({{far, far}, {far / 2, far}, {far, far / 2}})) == 0);
}

TEST_CASE("Overlapping holes are reported, and cut out", "[hard]") {
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + unit_square() +
                                                  polygon_trim(ring({0.4, 0.5}, 0.2, -12)) +
                                                  polygon_trim(ring({0.6, 0.55}, 0.2, -12))));
  CHECK(outcome.errors == Errors{GLU_NURBS_ERROR29});
  // Each hole has an area of 0.12, and they share a third of it.
  CHECK(outcome.drawing.area() == Approx(0.80).margin(0.01));
  for (const Vec2d inside : {Vec2d{0.31, 0.48}, {0.503, 0.527}, {0.71, 0.56}})
    CHECK(outcome.drawing.layers_at(inside) == 0);
}

}  // namespace glung::test
