// What programs get away with on Mesa's GLU, and so must on ours.
#include <algorithm>

#include "support/conditions.hpp"
#include "tess/checks.hpp"

namespace glung::test {
namespace {

// With pi rounded up, the last slice overlaps the first.
Contour full_pie() {
  Contour pie{{0, 0, 0}};
  for (int k = 0; k <= 36; ++k) {
    const double angle = 2 * 3.1416 * k / 36;
    pie.push_back({std::cos(angle), std::sin(angle), 0});
  }
  return pie;
}

// Mesa misses that the all but vertical edge is crossed, and draws part of this.
const Contour missed_crossing = flat({{2.0000000000000004, 3},
                                      {2.0000000000000013, 0},
                                      {1.0000000000000009, 2},
                                      {2.9999999999999982, 3},
                                      {3.0000000000000018, 1}});

TEST_CASE("a correction that needs a crossing gives way to a caller that cannot combine",
          "[hard]") {
  Job job = polygon_job({GENERATE(full_pie(), missed_crossing)},
                        GENERATE(Mode::primitives, Mode::boundary), GLU_TESS_WINDING_ODD, up);
  const Trace on_mesa = Tessellations::perform(job, mesa());
  REQUIRE(events_named(on_mesa, "combine").empty());
  REQUIRE(!events_named(on_mesa, "vertex").empty());
  CHECK(!events_named(our_trace(job), "combine").empty());
  check_cover_is_corrected(job);

  CHECK(harness::compare(on_mesa, our_trace(without_combine(job))).is_same());

  job.combine_returns_null = true;
  CHECK(verdict_on(job).detail == "declined crossing");
  CHECK(harness::compare(events_named(on_mesa, "vertex"), events_named(our_trace(job), "vertex"))
            .is_same());
  CHECK(events_named(our_trace(job), "error").empty());
}

TEST_CASE("the judge does not take a refusal for a correction") {
  const Job job = without_combine(polygon_job({full_pie()}));
  const Trace on_mesa = Tessellations::perform(job, mesa());
  // With edge flags there is no shortcut, so the pie is refused.
  const Trace refused = our_trace(without_combine(polygon_job({full_pie()}, Mode::edge_flags)));
  REQUIRE(number(events_named(refused, "error").at(0), 0) == GLU_TESS_NEED_COMBINE_CALLBACK);
  CHECK(Tessellations::judge(job, on_mesa, refused).kind == Verdict::Kind::differs);
}

TEST_CASE("whatever Mesa draws with no combine callback is drawn") {
  int at_risk = 0;
  for (int index = 0; index < scaled(10000); ++index) {
    Random random(4, index);
    Contours contours{on_grid(random, random.integer(4, 8), random.integer(2, 4))};
    change_points(contours, [&](Position& p) { p[0] += random.integer(-2, 2) * 5e-16; });
    const Job job = polygon_job(contours, all_modes[index % 3], GLU_TESS_WINDING_NONZERO, up);
    const Trace on_mesa = Tessellations::perform(without_combine(job), mesa());
    if (events_named(on_mesa, "vertex").empty()) continue;
    const Trace on_ours = our_trace(without_combine(job));
    INFO("case " << index);
    REQUIRE(events_named(on_ours, "error").empty());
    REQUIRE((harness::compare(on_mesa, on_ours).is_same() ||
             Tessellations::covers_rightly(job, on_ours)));
    const auto is_crossing = [](const Event& call) { return !Combination(call).is_merge(); };
    at_risk += std::ranges::any_of(events_named(our_trace(job), "combine"), is_crossing) ? 1 : 0;
  }
  CHECK(at_risk > scaled(10000) / 1000);
}

TEST_CASE("a z that is not a number is ignored", "[hard]") {
  const auto without_z = [](Contours contours) {
    change_points(contours, [](Position& p) { p[2] = std::nan(""); });
    return contours;
  };
  const double normal_z = GENERATE(0, 1);
  for (const Library* glu : {&mesa(), &ours()}) {
    Surveyor surveyor(*glu);
    glu->gluTessNormal(surveyor.tess(), 0, 0, normal_z);
    CHECK(surveyor.area_of(without_z({square})) == 16);
    CHECK(surveyor.errors.empty());
  }
  check_as_mesa(polygon_job(without_z({square})));

  // Mesa survives it only in the shortcut.
  CHECK(Surveyor().area_of(without_z(sieve(2))) == 0.75);
  Contours one_lost = sieve(2);
  one_lost[0][1][2] = std::nan("");
  CHECK(Surveyor().area_of(one_lost) == 0.75);
}

// Notes the vertices of two polygons. The inner is drawn from within a callback of the outer.
struct Nesting {
  using Drawn = std::vector<Position>;

  // Returns the vertices of the outer, and then those of the inner.
  static std::array<Drawn, 2> draw(const Library& glu, Contours outer, const Contours& inner,
                                   GLenum trigger) {
    Nesting nesting{glu, glu.gluNewTess(), inner, trigger};
    current = &nesting;
    GLUtesselator* const tess = nesting.tess;
    set_callback(
        glu, tess, GLU_TESS_BEGIN, +[](GLenum) { notice(GLU_TESS_BEGIN); });
    set_callback(
        glu, tess, GLU_TESS_END, +[] { notice(GLU_TESS_END); });
    set_callback(glu, tess, GLU_TESS_VERTEX, vertex);
    set_callback(glu, tess, GLU_TESS_COMBINE, combine);
    draw_polygon(glu, tess, outer, nullptr);
    glu.gluDeleteTess(tess);
    current = nullptr;
    return nesting.drawn;
  }

  static void notice(GLenum callback) {
    if (callback != current->trigger) return;
    current->trigger = 0;
    current->depth = 1;
    draw_polygon(current->glu, current->tess, current->inner, nullptr);
    current->depth = 0;
  }
  static void GLAPIENTRY vertex(const double* at) {
    current->drawn[current->depth].push_back({at[0], at[1], at[2]});
    notice(GLU_TESS_VERTEX);
  }
  static void GLAPIENTRY combine(const double* at, void** /*sources*/, float* /*weights*/,
                                 void** made) {
    notice(GLU_TESS_COMBINE);
    *made = current->made.emplace_back(Position{at[0], at[1], at[2]}).data();
  }

  static inline Nesting* current = nullptr;
  const Library& glu;
  GLUtesselator* tess;
  Contours inner;
  GLenum trigger;
  std::size_t depth = 0;
  std::array<Drawn, 2> drawn{};
  std::deque<Position> made{};
};

void check_both_are_whole(const Library& glu, const Contours& outer, const Contours& inner,
                          GLenum trigger) {
  const std::array apart{Nesting::draw(glu, outer, {}, 0)[0], Nesting::draw(glu, inner, {}, 0)[0]};
  REQUIRE(!apart[1].empty());
  CHECK(Nesting::draw(glu, outer, inner, trigger) == apart);
}

TEST_CASE("a callback may draw another polygon on the same tessellator", "[hard]") {
  const Contours inner = GENERATE(Contours{ring(9, 9, 1, 6)}, sieve(20), Contours{bow_tie});
  for (const GLenum trigger : {GLU_TESS_BEGIN, GLU_TESS_VERTEX, GLU_TESS_END, GLU_TESS_COMBINE}) {
    INFO(trigger);
    check_both_are_whole(ours(), {square, bow_tie}, inner, trigger);
  }
  check_both_are_whole(ours(), {square}, inner, GLU_TESS_VERTEX);
  // Mesa gets this far.
  for (const Library* glu : {&mesa(), &ours()})
    check_both_are_whole(*glu, sieve(2), {square}, GLU_TESS_END);
}

TEST_CASE("the outer polygon keeps its data after a callback has drawn another") {
  Surveyor outer;
  const auto draw_another = +[](Surveyor* self) {
    ours().gluTessCallback(self->tess(), GLU_TESS_END_DATA, nullptr);
    Surveyor inner;
    Contours contours{square};
    draw_polygon(ours(), self->tess(), contours, &inner);
  };
  outer.set(GLU_TESS_END_DATA, draw_another);
  CHECK(is_near(outer.area_of(sieve(3)), 0.75));
}

TEST_CASE("the tessellator raises no trap where Mesa raises none", "[hard]") {
  check_traps_against_mesa<Tessellations>(10000);

  Contour tenths = flat({{9, 7}, {8, 8}, {2, 0}, {6, 7}, {8, 8}, {5, 4}, {5, 9}});
  for (Position& p : tenths) p = {p[0] * 0.1, p[1] * 0.1, 0};
  for (const Library* glu : {&mesa(), &ours()}) {
    for (const double normal_z : {0, 1}) {
      Surveyor surveyor(*glu);
      glu->gluTessNormal(surveyor.tess(), 0, 0, normal_z);
      double area = 0;
      CHECK(trapped_flags([&] { area = surveyor.area_of({tenths}); }) == 0);
      CHECK(is_near(area, 0.06, glu == &ours() ? 1e-6 : 0.01));  // Mesa loses a little
    }
  }
}

// Mesa cannot be asked, since it crashes on some of these.
TEST_CASE("tangles of any size raise no trap") {
  for (int index = 0; index < scaled(1000); ++index) {
    Random random(5, index);
    Contours contours = index % 2 == 0 ? tangle(random) : Contours{star(random, 6, 0.5)};
    const double scale = random.pick({1e-300, 1e-100, 1.0, 1.0, 1e100, 1e148});
    change_points(contours, [&](Position& p) { p = {p[0] * scale, p[1] * scale, 0}; });
    const Job job = polygon_job(contours, all_modes[index % 3], GLU_TESS_WINDING_ODD, up);
    INFO("case " << index);
    REQUIRE(trapped_flags([&] { our_trace(job); }) == 0);
  }
}

}  // namespace
}  // namespace glung::test
