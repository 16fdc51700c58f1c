// Inputs on which Mesa goes wrong.
#include <limits>
#include <numbers>
#include <numeric>

#include "tess/checks.hpp"

namespace glung::test {
namespace {

TEST_CASE("a 31-point star keeps its area", "[hard]") {
  const Contours star{ring(0, 0, 1, 31, 5)};
  CHECK(is_near(Surveyor().area_of(star), 2.764515, 1e-6));
  for (const Mode mode : all_modes) check_cover_is_corrected(polygon_job(star, mode));
}

// The area of the star {n/k} of radius 1 under the odd rule. The points that it winds round at
// least j times make a plain star, whose 2n corners lie on the circles of radius(j) and radius(j +
// 1).
double star_area(int n, int k) {
  const double step = std::numbers::pi / n;
  const auto radius = [&](int j) { return std::cos(k * step) / std::cos((k - j + 1) * step); };
  double area = 0;
  for (int j = 1; j <= k; ++j)
    area += (j % 2 != 0 ? n : -n) * radius(j) * radius(j + 1) * std::sin(step);
  return area;
}

TEST_CASE("regular stars keep their area", "[hard]") {
  Surveyor surveyor;
  int stars = 0;
  for (int n = 5; n <= 40; ++n) {
    for (int k = 2; 2 * k < n; ++k) {
      if (std::gcd(n, k) != 1) continue;
      for (const double x : {0.0, 3.0}) {
        INFO("{" << n << "/" << k << "} round " << x);
        Contour star = ring(x, 0, 1, n, k);
        CHECK(is_near(surveyor.area_of({star}), star_area(n, k), 1e-5));
        std::ranges::reverse(star);
        CHECK(is_near(surveyor.area_of({star}), star_area(n, k), 1e-5));
        ++stars;
      }
    }
  }
  CHECK(stars == 412);
}

TEST_CASE("triangles on a decimal grid keep their area", "[hard]") {
  const Contours pair{flat({{.2, .3}, {.8, .6}, {.3, .1}}), flat({{.8, .6}, {.5, .3}, {.8, .4}})};
  check_cover_is_corrected(polygon_job(pair, Mode::primitives, GLU_TESS_WINDING_ODD, up));

  // Mesa needs no combine callback for this polygon, so programs may have none.
  Surveyor surveyor;
  ours().gluTessNormal(surveyor.tess(), 0, 0, 1);
  ours().gluTessCallback(surveyor.tess(), GLU_TESS_COMBINE_DATA, nullptr);
  CHECK(is_near(surveyor.area_of(pair), 0.105));
}

TEST_CASE("a fan that turns more than once takes no shortcut", "[hard]") {
  const Contours curl{flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {3, 1}})};
  check_cover_is_corrected(polygon_job(curl));
  check_cover_is_corrected(polygon_job(curl, Mode::boundary));
  const Contours twice{flat({{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}})};
  check_cover_is_corrected(polygon_job(twice, Mode::primitives, GLU_TESS_WINDING_NONZERO));
  check_cover_is_corrected(polygon_job(twice, Mode::primitives, GLU_TESS_WINDING_ABS_GEQ_TWO));
  // Exactly once round, no triangles overlap.
  CHECK(verdict_on(polygon_job({flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {3, 0}})})).is_same());
}

TEST_CASE("a contour that is traced twice keeps Mesa's picture", "[hard]") {
  const Contour triangle = flat({{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}});
  // The second lap of this one is off by rounding, so the odd rule would leave slivers.
  Contour circle = ring(3, 0, 1, 40, 2);
  circle[20] = circle[0];
  for (const Contour& contour : {triangle, circle}) {
    for (const Mode mode : {Mode::primitives, Mode::boundary}) {
      const Job job = polygon_job({contour}, mode);
      const Trace trace = our_trace(job);
      CHECK(events_named(trace, "vertex").size() == contour.size());
      CHECK(verdict_on(job).is_same());
      CHECK(Tessellations::covers_rightly(job, trace));

      // The judge does not take an empty picture for a correction.
      Trace empty = trace;
      std::erase_if(empty, [](const Event& event) {
        return event.name == "begin" || event.name == "vertex" || event.name == "end";
      });
      CHECK(Tessellations::judge(job, trace, empty).kind == Verdict::Kind::differs);
    }
  }
}

TEST_CASE("tangles of all but coincident edges are covered rightly", "[hard]") {
  // Weights are floats, so now and then the oracle can place a crossing only to about 1e-7.
  int blurred = 0;
  for (int index = 0; index < scaled(800); ++index) {
    Random random(2, index);
    const Job job = polygon_job(tangle(random), all_modes[index % 3], GLU_TESS_WINDING_ODD, up);
    const Trace trace = our_trace(job);
    if (Tessellations::covers_rightly(job, trace)) continue;
    INFO("case " << index);
    REQUIRE(Tessellations::covers_rightly(job, trace, 1e-6));
    ++blurred;
  }
  CHECK(blurred <= scaled(800) / 1000);
}

TEST_CASE("edges through almost one point do not cross without end", "[hard]") {
  // On these two, Mesa makes more crossings than 50 edges can have.
  Random random(1, GENERATE(14289, 17304));
  const double noise = std::pow(10, -random.real(13, 17));
  const Position centre{random.real(-1, 1), random.real(-1, 1), 0};
  Contour contour;
  for (int edge = 0; edge < 25; ++edge) {
    const double angle = random.real(0, 7);
    const auto [x, y, beyond] = std::array{std::cos(angle), std::sin(angle), random.real(0.1, 1)};
    contour.push_back({centre[0] + x, centre[1] + y, 0});
    contour.push_back(
        {centre[0] - x * beyond + noise * random.real(-1, 1), centre[1] - y * beyond, 0});
  }
  const Job job = polygon_job({contour}, Mode::primitives, GLU_TESS_WINDING_ODD, up);
  const Trace trace = our_trace(job);
  CHECK(events_named(trace, "combine").size() <= 50 * 50);
  CHECK(Tessellations::covers_rightly(job, trace));
}

TEST_CASE("a crossing far from the origin has double precision", "[hard]") {
  Contour moved = bow_tie;
  for (Position& p : moved) p = {p[0] + 5e6, p[1] + 5e6, 1234.5};
  const Job job = polygon_job({moved});
  CHECK(verdict_on(job).detail == "imprecise crossing");
  const Position crossing = position(events_named(our_trace(job), "combine").at(0), 0);
  const double x = 9.25 / 4.83;
  CHECK(is_near(crossing[0] - 5e6, x, 1e-8));
  CHECK(is_near(crossing[1] - 5e6, 0.7 * x, 1e-8));
  CHECK(crossing[2] == 1234.5);
}

TEST_CASE("combine's weights are right on the shortest edges", "[hard]") {
  // An upright edge crosses a level one, so many of the smallest doubles from either of its ends.
  const auto weights_on = [](const Library& glu, double below, double above) {
    const double step = std::numeric_limits<double>::denorm_min();
    const Contour contour =
        flat({{-1, 0}, {1, 0}, {1, 1}, {0, above * step}, {0, -below * step}, {-1, -1}});
    const Job job = polygon_job({contour}, Mode::edge_flags, GLU_TESS_WINDING_ODD, up);
    auto weights =
        Combination(events_named(Tessellations::perform(job, glu), "combine").at(0)).weights;
    std::ranges::sort(weights);
    return weights;
  };
  CHECK(weights_on(ours(), 1, 3) == std::array{0.125, 0.25, 0.25, 0.375});
  CHECK(weights_on(ours(), 3, 5) == std::array{0.1875, 0.25, 0.25, 0.3125});
  CHECK(weights_on(mesa(), 3, 5) == std::array{0.25, 0.25, 0.25, 0.25});
  CHECK(weights_on(ours(), 201, 1e8 + 1) == weights_on(mesa(), 201, 1e8 + 1));
}

TEST_CASE("combine gets four valid pointers", "[hard]") {
  const Job job = polygon_job({flat({{0, 0}, {4, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {0, 4}})});
  CHECK(verdict_on(job).detail == "null pointers to combine");
  const Trace calls = events_named(our_trace(job), "combine");
  CHECK(calls.size() == 2);
  for (const Event& call : calls) {
    const Combination values(call);
    for (const double source : values.sources) CHECK(source > 0);
    CHECK(values.weights == std::array{0.5, 0.5, 0.0, 0.0});
  }
}

TEST_CASE("a bad winding rule changes nothing", "[hard]") {
  const Job job{{{Call::callback, GLU_TESS_ERROR, {1}},
                 {Call::property, GLU_TESS_WINDING_RULE, {GL_TRUE}},
                 {Call::get_property, GLU_TESS_BOUNDARY_ONLY},
                 {Call::get_property, GLU_TESS_WINDING_RULE}}};
  CHECK(verdict_on(job).detail == "bad winding rule");
  const Trace trace = our_trace(job);
  CHECK(number(events_named(trace, "error").at(0), 0) == GLU_INVALID_VALUE);
  CHECK(number(events_named(trace, "property").at(0), 1) == GL_FALSE);
  CHECK(number(events_named(trace, "property").at(1), 1) == GLU_TESS_WINDING_ODD);

  Surveyor surveyor;
  ours().gluTessCallback(surveyor.tess(), GLU_TESS_ERROR_DATA, nullptr);
  ours().gluTessProperty(surveyor.tess(), GLU_TESS_WINDING_RULE, GENERATE(0, GL_TRUE));
  CHECK(surveyor.area_of({square}) == 16);
}

TEST_CASE("an infinite coordinate is an error", "[hard]") {
  Surveyor surveyor;
  ours().gluTessNormal(surveyor.tess(), 0, 0, GENERATE(0, 1));
  for (const Contours& good :
       {Contours{ring(0, 0, 10, 16), ring(0, 0, 6, 16, -1)}, Contours{square},
        Contours{ring(0, 0, 1, 3)}, Contours{ring(0, 0, 1, 2)}}) {
    for (std::size_t coordinate = 0; coordinate < 3 * good[0].size(); ++coordinate) {
      Contours spoilt = good;
      spoilt[0][coordinate / 3][coordinate % 3] = HUGE_VAL;
      surveyor.area_of(spoilt);
      CHECK(surveyor.errors == std::vector<GLenum>{GLU_TESS_COORD_TOO_LARGE});
    }
  }
  CHECK(surveyor.area_of({square}) == 16);
  CHECK(surveyor.errors.empty());
}

TEST_CASE("a vertex with a NaN is left out", "[hard]") {
  Surveyor surveyor;
  ours().gluTessNormal(surveyor.tess(), 0, 0, GENERATE(0, 1));
  for (const Contours& good :
       {Contours{ring(0, 0, 10, 16), ring(0, 0, 6, 16, -1)}, Contours{square},
        Contours{ring(0, 0, 1, 3)}, Contours{ring(0, 0, 1, 2)}}) {
    for (std::size_t coordinate = 0; coordinate < 2 * good[0].size(); ++coordinate) {
      Contours spoilt = good;
      spoilt[0][coordinate / 2][coordinate % 2] = std::nan("");
      Contours rest = good;
      rest[0].erase(rest[0].begin() + coordinate / 2);
      const double expected = surveyor.area_of(rest);
      CHECK(surveyor.area_of(spoilt) == expected);
      CHECK(surveyor.errors.empty());
    }
  }
}

TEST_CASE("the judge wants the rest of a polygon with a NaN") {
  // Mesa may crash on a NaN, so the reference is what it draws without the NaN.
  Contours contours{ring(0, 0, 1, 9)};
  const Trace reference = Tessellations::perform(polygon_job(contours), mesa());
  contours[0][4][0] = std::nan("");
  const Job job = polygon_job(contours);
  Trace trace = our_trace(job);
  CHECK(Tessellations::judge(job, reference, trace).detail == "coordinate not a number");
  std::erase_if(trace, [](const Event& event) { return event.name != "done"; });
  CHECK(Tessellations::judge(job, reference, trace).kind == Verdict::Kind::differs);
}

TEST_CASE("a NaN in a contour of one or two points leaves the rest drawn") {
  const Position nowhere{std::nan(""), std::nan(""), 0};
  const Contour stray = GENERATE_COPY(Contour{nowhere}, Contour{nowhere, nowhere},
                                      Contour{nowhere, Position{1, 1, 0}});
  const Contours contours = GENERATE_COPY(Contours{square, stray}, Contours{stray, square});
  for (const Library* glu : {&mesa(), &ours()}) {
    Surveyor surveyor(*glu);
    glu->gluTessNormal(surveyor.tess(), 0, 0, 1);
    CHECK(surveyor.area_of(contours) == 16);
    CHECK(surveyor.errors.empty());
  }
}

TEST_CASE("a normal that is not a number is computed") {
  Surveyor surveyor;
  ours().gluTessNormal(surveyor.tess(), std::nan(""), 0, 1);
  CHECK(surveyor.area_of({flat({{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}})}) == 10);
}

TEST_CASE("a tiny polygon is not taken for a line") {
  const double size = GENERATE(1e-90, 1e-200, 1e-310);
  for (Contours contours : {Contours{square}, Contours{square, ring(2, 2, 1, 5)}}) {
    change_points(contours, [&](Position& p) { p = {p[0] * size, p[1] * size, 0}; });
    check_cover_is_corrected(polygon_job(contours));
  }
}

TEST_CASE("a null tessellator is ignored", "[hard]") {
  const Library& glu = ours();
  Contours contours{square};
  double value = 7;
  glu.gluTessCallback(nullptr, GLU_TESS_BEGIN, nullptr);
  glu.gluTessProperty(nullptr, GLU_TESS_TOLERANCE, 0);
  glu.gluGetTessProperty(nullptr, GLU_TESS_TOLERANCE, &value);
  glu.gluTessNormal(nullptr, 0, 0, 1);
  draw_polygon(glu, nullptr, contours, nullptr);
  glu.gluBeginPolygon(nullptr);
  glu.gluNextContour(nullptr, GLU_UNKNOWN);
  glu.gluEndPolygon(nullptr);
  glu.gluDeleteTess(nullptr);
  CHECK(value == 7);
}

}  // namespace
}  // namespace glung::test
