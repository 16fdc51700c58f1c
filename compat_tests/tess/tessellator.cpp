#include <algorithm>
#include <deque>
#include <future>

#include "support/allocation.hpp"
#include "support/differential.hpp"
#include "tess/large_shapes.hpp"
#include "tess/polygons.hpp"
#include "tess/tessellator.hpp"

namespace glung::test {
namespace {

using namespace cases;
using harness::Event;
using harness::Library;
using harness::Random;
using harness::Trace;
using harness::Verdict;
using Call = Tessellations::Call;
using Job = Tessellations::Job;

constexpr std::array all_modes{Mode::primitives, Mode::edge_flags, Mode::boundary};
constexpr Position up{0, 0, 1};

Contour flat(std::initializer_list<std::array<double, 2>> points) {
  Contour contour;
  for (const auto& [x, y] : points) contour.push_back({x, y, 0});
  return contour;
}

const Contour square = flat({{0, 0}, {4, 0}, {4, 4}, {0, 4}});
const Contour bow_tie = flat({{0, 0}, {3, 2.1}, {3.2, 0.1}, {0.3, 2.9}});

Trace our_trace(const Job& job) {
  return Tessellations::perform(job, ours());
}

Verdict verdict_on(const Job& job) {
  return Tessellations::judge(job, Tessellations::perform(job, mesa()), our_trace(job));
}

Trace events_named(Trace trace, std::string_view name) {
  std::erase_if(trace, [&](const Event& event) { return event.name != name; });
  return trace;
}

// A tessellator that adds up the area that it draws, through the C interface alone.
class Surveyor {
 public:
  explicit Surveyor(const Library& glu = ours()) : glu_(glu), tess_(glu.gluNewTess()) {
    set(GLU_TESS_BEGIN_DATA, begin);
    set(GLU_TESS_VERTEX_DATA, vertex);
    set(GLU_TESS_COMBINE_DATA, combine);
    set(GLU_TESS_ERROR_DATA, error);
  }
  ~Surveyor() { glu_.gluDeleteTess(tess_); }
  Surveyor(const Surveyor&) = delete;
  Surveyor& operator=(const Surveyor&) = delete;

  template <class Function>
  void set(GLenum which, Function* function) {
    set_callback(glu_, tess_, which, function);
  }

  double area_of(Contours contours) {
    area_ = 0;
    errors.clear();
    draw_polygon(glu_, tess_, contours, this);
    return area_;
  }

  [[nodiscard]] GLUtesselator* tess() const { return tess_; }

  static void GLAPIENTRY vertex(const double* at, Surveyor* self) {
    auto& [a, b] = self->corners_;
    const Position c{at[0], at[1], at[2]};
    const std::size_t place = self->count_++;
    if (place >= 2 && (self->mode_ != GL_TRIANGLES || place % 3 == 2)) {
      self->area_ += std::abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    if (self->mode_ != GL_TRIANGLE_FAN || place < 2) a = b;
    b = c;
  }

  std::vector<GLenum> errors;

 private:
  static void GLAPIENTRY begin(GLenum mode, Surveyor* self) {
    self->mode_ = mode;
    self->count_ = 0;
  }
  static void GLAPIENTRY combine(const double* at, void** /*sources*/, float* /*weights*/,
                                 void** made, Surveyor* self) {
    *made = self->made_.emplace_back(Position{at[0], at[1], at[2]}).data();
  }
  static void GLAPIENTRY error(GLenum code, Surveyor* self) { self->errors.push_back(code); }

  const Library& glu_;
  GLUtesselator* tess_;
  std::deque<Position> made_;
  std::array<Position, 2> corners_{};
  GLenum mode_ = 0;
  std::size_t count_ = 0;
  double area_ = 0;
};

double enclosed_area(const Contours& contours) {
  double area = 0;
  for (const Contour& contour : contours) {
    for (std::size_t k = 0; k < contour.size(); ++k) {
      const auto [p, q] = std::pair(contour[k], contour[(k + 1) % contour.size()]);
      area += (p[0] - q[0]) * (p[1] + q[1]) / 2;
    }
  }
  return std::abs(area);
}

bool is_near(double value, double expected, double tolerance = 1e-9) {
  UNSCOPED_INFO(value << " against " << expected);
  return std::abs(value - expected) <= tolerance * expected;
}

void check_cover_is_corrected(const Job& job) {
  CHECK(verdict_on(job).detail == "wrong cover");
  CHECK(Tessellations::covers_rightly(job, our_trace(job)));
}

void check_as_mesa(const Job& job) {
  const Verdict verdict = verdict_on(job);
  INFO(verdict.detail);
  CHECK(verdict.kind != Verdict::Kind::differs);
}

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

TEST_CASE("the polygons in GLU_NG_POLYGONS give Mesa's callbacks") {
  for (const auto& [name, polygon] : real_polygons()) {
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

TEST_CASE("a 31-point star keeps its area", "[hard]") {
  const Contours star{ring(0, 0, 1, 31, 5)};
  CHECK(is_near(Surveyor().area_of(star), 2.764515, 1e-6));
  for (const Mode mode : all_modes) check_cover_is_corrected(polygon_job(star, mode));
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
  check_cover_is_corrected(polygon_job(twice));
  check_cover_is_corrected(polygon_job(twice, Mode::primitives, GLU_TESS_WINDING_ABS_GEQ_TWO));
  // Exactly once round, no triangles overlap.
  CHECK(verdict_on(polygon_job({flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {3, 0}})})).is_same());
}

TEST_CASE("tangles of all but coincident edges are covered rightly", "[hard]") {
  // Weights are floats, so in a tight cluster the oracle may place crossings only to about 1e-7.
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

TEST_CASE("combine gets four valid pointers", "[hard]") {
  const Job job = polygon_job({flat({{0, 0}, {4, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {0, 4}})});
  CHECK(verdict_on(job).detail == "null pointers to combine");
  const Trace calls = events_named(our_trace(job), "combine");
  CHECK(calls.size() == 2);
  for (const Event& call : calls) {
    for (std::size_t source = 3; source < 7; ++source) CHECK(number(call, source) > 0);
    CHECK(number(call, 7) + number(call, 8) + number(call, 9) + number(call, 10) == 1);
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
}

TEST_CASE("a coordinate that is not finite is an error", "[hard]") {
  const double bad = GENERATE(std::nan(""), HUGE_VAL);
  Surveyor surveyor;
  ours().gluTessNormal(surveyor.tess(), 0, 0, GENERATE(0, 1));
  for (const Contours& good :
       {Contours{ring(0, 0, 10, 16), ring(0, 0, 6, 16, -1)}, Contours{square},
        Contours{ring(0, 0, 1, 3)}, Contours{ring(0, 0, 1, 2)}}) {
    for (std::size_t coordinate = 0; coordinate < 3 * good[0].size(); ++coordinate) {
      Contours spoilt = good;
      spoilt[0][coordinate / 3][coordinate % 3] = bad;
      const double area = surveyor.area_of(spoilt);
      CHECK(surveyor.errors == std::vector<GLenum>{GLU_TESS_COORD_TOO_LARGE});
      CHECK((area == 0 || !std::isnan(bad)));
    }
  }
  CHECK(surveyor.area_of({square}) == 16);
  CHECK(surveyor.errors.empty());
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
    for (Contour& contour : contours) {
      for (Position& p : contour) p = {p[0] * size, p[1] * size, 0};
    }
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

TEST_CASE("a failed allocation is an error, and the tessellator lives on", "[hard]") {
  Random random(1);
  const Contours polygon = GENERATE_REF(sieve(40), Contours{ring(0, 0, 1, 31, 5)},
                                        Contours{scribble(random, 40)}, daisy(300));
  const double whole = Surveyor().area_of(polygon);
  fail_each_allocation([&] {
    Surveyor surveyor;
    if (surveyor.tess() == nullptr) return true;
    const double area = surveyor.area_of(polygon);
    if (surveyor.errors.empty()) {
      REQUIRE(area == whole);
      return false;
    }
    REQUIRE(surveyor.errors == std::vector<GLenum>{GLU_OUT_OF_MEMORY});
    REQUIRE(area == 0);
    REQUIRE(surveyor.area_of(polygon) == whole);
    return true;
  });
}

TEST_CASE("a comb of 50,000 teeth is quick", "[hard]") {
  CHECK(Surveyor().area_of({comb(50000)}) == 952.5 * 50000);
}

TEST_CASE("large shapes keep their area") {
  Surveyor surveyor;
  double quarters = 0;
  for (const auto& [name, shape] : large_shapes(scaled(110'000))) {
    INFO(name);
    CHECK(is_near(surveyor.area_of(turned(shape, quarters += 0.5)), enclosed_area(shape)));
  }
}

TEST_CASE("a very large polygon leaves no memory behind") {
  Surveyor surveyor;
  const AllocationWatch watch;
  surveyor.area_of({ring(0, 0, 1, 300'000)});
  CHECK(watch.peak_bytes() > 0);
  CHECK(watch.live_bytes() == 0);
}

TEST_CASE("a callback may throw, or draw another polygon", "[hard]") {
  Surveyor surveyor;
  const Contours polygon{square, bow_tie};
  const double whole = surveyor.area_of(polygon);
  SECTION("throw") {
    const GLenum which = GENERATE(GLU_TESS_END, GLU_TESS_EDGE_FLAG);
    surveyor.set(
        GLU_TESS_END, +[] { throw std::bad_alloc(); });
    if (which == GLU_TESS_EDGE_FLAG)
      surveyor.set(
          which, +[](GLboolean) { throw std::bad_alloc(); });
    CHECK_THROWS_AS(surveyor.area_of(polygon), std::bad_alloc);
    CHECK(surveyor.errors.empty());
    ours().gluTessCallback(surveyor.tess(), GLU_TESS_EDGE_FLAG, nullptr);
    ours().gluTessCallback(surveyor.tess(), GLU_TESS_END, nullptr);
  }
  SECTION("draw") {
    surveyor.set(
        GLU_TESS_VERTEX_DATA, +[](const double* /*at*/, Surveyor* self) {
          self->set(GLU_TESS_VERTEX_DATA, Surveyor::vertex);
          self->area_of(sieve(20));
        });
    CHECK(is_near(surveyor.area_of(polygon), 0.75));
  }
  CHECK(surveyor.area_of(polygon) == whole);
  CHECK(surveyor.errors.empty());
}

TEST_CASE("tessellators work on separate threads", "[threads]") {
  const auto work = [] { return Surveyor().area_of({ring(0, 0, 1, 31, 5), ring(0, 0, 2, 300)}); };
  std::array<std::future<double>, 4> areas;
  for (auto& area : areas) area = std::async(std::launch::async, work);
  for (auto& area : areas) CHECK(area.get() == work());
}

TEST_CASE("the callback-free interface gives indices and crossings") {
  tess::Tessellator tessellator;
  std::vector<Vec3d> points{{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}};
  const std::array<tess::Index, 1> ends{4};
  REQUIRE(tessellator.tessellate({points, ends}, tess::Output::triangles) == tess::Status::ok);
  const tess::Tessellation& result = tessellator.result();
  REQUIRE(result.crossings.size() == 1);
  CHECK(result.crossings[0].position == Vec3d{1, 1, 0});
  CHECK(result.indices.size() == 6);
  CHECK(std::count(result.indices.begin(), result.indices.end(), 4) == 2);

  points[2] = {0, 1e151, 0};
  CHECK(tessellator.tessellate({points, ends}, tess::Output::triangles) ==
        tess::Status::bad_coordinate);
  CHECK(result.indices.empty());
}

}  // namespace
}  // namespace glung::test
