// Large polygons, memory, threads, and callbacks that do not simply return.
#include <algorithm>
#include <future>

#include "support/allocation.hpp"
#include "support/conditions.hpp"
#include "tess/checks.hpp"
#include "tess/large_shapes.hpp"

namespace glung::test {
namespace {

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

TEST_CASE("a comb of 50,000 teeth keeps its area", "[hard]") {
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

TEST_CASE("thousands of stacked rectangles keep their area", "[hard]") {
  Surveyor surveyor;
  ours().gluTessProperty(surveyor.tess(), GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
  CHECK(surveyor.area_of(stacked_rectangles(24000, 1, 0)) == 1);
  CHECK(surveyor.area_of(stacked_rectangles(4000, 4000, 1)) == 7999);
  ours().gluTessProperty(surveyor.tess(), GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_ODD);
  CHECK(surveyor.area_of(turned(stacked_rectangles(4000, 4000, 1), 1)) == 4000);
}

TEST_CASE("20,000 live tessellators hold under 8 kB each", "[hard]") {
  const Contours polygon = GENERATE(sieve(1), sieve(6));
  const AllocationWatch watch;
  std::deque<Surveyor> surveyors(scaled(20000));
  for (Surveyor& surveyor : surveyors) {
    for (int frame = 0; frame < 3; ++frame) REQUIRE(is_near(surveyor.area_of(polygon), 0.75));
  }
  CHECK(watch.live_bytes() > 0);
  CHECK(watch.live_bytes() < 8000 * surveyors.size());
}

TEST_CASE("a tessellator that is used again and again stops allocating") {
  Surveyor surveyor;
  for (int frame = 0; frame < 2; ++frame) surveyor.area_of(sieve(3));
  const AllocationWatch watch;
  CHECK(is_near(surveyor.area_of(sieve(3)), 0.75));
  CHECK(watch.peak_bytes() == 0);
}

TEST_CASE("the tessellator needs little stack", "[hard]") {
  auto polygons = large_shapes(20000);
  polygons["curl"] = {flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {3, 1}})};
  polygons["redone star"] = {ring(0, 0, 1, 31, 5)};
  polygons["too many crossings"] = {ring(0, 0, 1, 6001, 3000)};
  polygons["copies"] = stacked_rectangles(1000, 1, 0);
  // Each round of buckets splits off only a few of these.
  Contour& crowded = polygons["crowded"].emplace_back();
  for (int k = 0; k < 4000; ++k) crowded.push_back({std::exp2(-k / 8.0), 1.0 * k, 0});
  for (auto& [name, polygon] : polygons) {
    for (const int boundary_only : {0, 1}) {
      Surveyor surveyor;
      ours().gluTessProperty(surveyor.tess(), GLU_TESS_BOUNDARY_ONLY, boundary_only);
      const Contours& contours = polygon;
      surveyor.area_of(contours);  // the loader binds functions on their first call
      const std::size_t used = stack_used([&] { surveyor.area_of(contours); });
      INFO(name << " uses " << used);
      CHECK((used <= stack_allowance || !stack_is_measurable));
    }
  }
}

TEST_CASE("a very large polygon leaves no memory behind") {
  Surveyor surveyor;
  surveyor.area_of({square});
  const AllocationWatch watch;
  surveyor.area_of({ring(0, 0, 1, 300'000)});
  CHECK(watch.peak_bytes() > 0);
  CHECK(watch.live_bytes() == 0);
}

TEST_CASE("too many crossings are refused before they are made", "[hard]") {
  Surveyor surveyor;
  const AllocationWatch watch;
  surveyor.area_of({ring(0, 0, 1, 6001, 3000), ring(0, 0, 3, GENERATE(0, 30000))});
  CHECK(surveyor.errors == std::vector<GLenum>{GLU_OUT_OF_MEMORY});
  CHECK(watch.peak_bytes() < 200'000'000);
  CHECK(surveyor.area_of({square}) == 16);
}

TEST_CASE("a callback may throw", "[hard]") {
  Surveyor surveyor;
  const Contours polygon{square, bow_tie};
  const double whole = surveyor.area_of(polygon);
  const GLenum which = GENERATE(GLU_TESS_END, GLU_TESS_EDGE_FLAG);
  const auto end = +[] { throw std::bad_alloc(); };
  const auto edge_flag = +[](GLboolean) { throw std::bad_alloc(); };
  which == GLU_TESS_END ? surveyor.set(which, end) : surveyor.set(which, edge_flag);
  CHECK_THROWS_AS(surveyor.area_of(polygon), std::bad_alloc);
  CHECK(surveyor.errors.empty());
  ours().gluTessCallback(surveyor.tess(), which, nullptr);
  CHECK(surveyor.area_of(polygon) == whole);
  CHECK(surveyor.errors.empty());
}

TEST_CASE("tessellators work on separate threads", "[threads]") {
  const auto work = [] { return Surveyor().area_of({ring(0, 0, 1, 31, 5), ring(0, 0, 2, 300)}); };
  std::array<std::future<double>, 4> areas;
  for (auto& area : areas) area = std::async(std::launch::async, work);
  for (auto& area : areas) CHECK(area.get() == work());
}

}  // namespace
}  // namespace glung::test
