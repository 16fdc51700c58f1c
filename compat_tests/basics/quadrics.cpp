#include <algorithm>
#include <climits>
#include <stdexcept>
#include <thread>
#include <utility>

#include "support/differential.hpp"
#include "tools/cases/quadrics/case.hpp"
#include "tools/harness/spy.hpp"

using namespace glung;
using namespace glung::test;
using cases::Quadrics;
using harness::Trace;

namespace {

thread_local bool fails_next_malloc = false;

// The GL calls of one shape, with no value left out.
template <class Draw>
Trace calls_of(GLenum style, GLenum normals, Draw draw) {
  Trace trace;
  const harness::Spy spy(trace);
  GLUquadric* quadric = ours().gluNewQuadric();
  ours().gluQuadricDrawStyle(quadric, style);
  ours().gluQuadricNormals(quadric, normals);
  draw(quadric);
  ours().gluDeleteQuadric(quadric);
  return trace;
}

void sphere(GLUquadric* quadric) {
  ours().gluSphere(quadric, 1.5, 5, 9);
}

void cone_of_one_stack(GLUquadric* quadric) {
  ours().gluCylinder(quadric, 2, 1, 3, 7, 1);
}

}  // namespace

TEST_CASE("Quadrics are Mesa's") {
  CHECK(check_against_mesa<Quadrics>(10'000).corrected.empty());
}

TEST_CASE("The pictures of quadrics show something") {
  const harness::Context context;
  const Trace trace =
      Quadrics::perform({.sizes = {2}, .slices = 9, .stacks = 9, .rendered = true}, ours());
  const auto& pixels = std::get<harness::Picture>(trace[trace.size() - 2].values[0]).pixels;
  CHECK(std::ranges::count(pixels, 255) > 1'500);
}

TEST_CASE("Flat points and silhouettes have defined normals") {
  for (const auto shape : {sphere, cone_of_one_stack}) {
    CHECK(harness::compare(calls_of(GLU_POINT, GLU_SMOOTH, shape),
                           calls_of(GLU_POINT, GLU_FLAT, shape))
              .is_same());
    CHECK(harness::compare(calls_of(GLU_LINE, GLU_FLAT, shape),
                           calls_of(GLU_SILHOUETTE, GLU_FLAT, shape))
              .is_same());
  }
}

TEST_CASE("A sphere of more stacks than slices has a defined normal at its lower pole") {
  const Trace trace = calls_of(GLU_FILL, GLU_SMOOTH, sphere);
  const auto end_of_top = std::ranges::find(trace, "glEnd", &harness::Event::name);
  CHECK(harness::to_text(end_of_top[1]) == "glNormal3f(-0, -8.742278e-08, -1)");
}

TEST_CASE("A null quadric is ignored", "[hard]") {
  const harness::Context context;
  const auto& glu = ours();
  Trace trace;
  const harness::Spy spy(trace);
  glu.gluQuadricCallback(nullptr, GLU_ERROR, nullptr);
  glu.gluQuadricDrawStyle(nullptr, GLU_LINE);
  glu.gluQuadricNormals(nullptr, GLU_FLAT);
  glu.gluQuadricOrientation(nullptr, GLU_INSIDE);
  glu.gluQuadricTexture(nullptr, GL_TRUE);
  glu.gluSphere(nullptr, 1, 8, 8);
  glu.gluCylinder(nullptr, 1, 1, 1, 8, 8);
  glu.gluDisk(nullptr, 0, 1, 8, 8);
  glu.gluPartialDisk(nullptr, 0, 1, 8, 8, 0, 90);
  glu.gluDeleteQuadric(nullptr);
  CHECK(trace.empty());
}

TEST_CASE("A quadric of too many cells is refused") {
  const harness::Context context;
  const auto shape = GENERATE(Quadrics::Shape::cylinder, Quadrics::Shape::disk);
  const Trace trace = Quadrics::perform(
      {.shape = shape, .sizes = {1, 2, 3}, .slices = INT_MAX, .stacks = INT_MAX}, ours());
  REQUIRE(trace.size() == 2);
  CHECK(harness::to_text(trace[0]) == "error(" + std::to_string(GLU_INVALID_VALUE) + ")");
}

TEST_CASE("An exception from the error callback passes through") {
  GLUquadric* quadric = ours().gluNewQuadric();
  void (*refuse)(GLenum) = [](GLenum) { throw std::domain_error("refused"); };
  ours().gluQuadricCallback(quadric, GLU_ERROR, reinterpret_cast<_GLUfuncptr>(refuse));
  CHECK_THROWS_AS(ours().gluSphere(quadric, -1, 8, 8), std::domain_error);
  ours().gluDeleteQuadric(quadric);
}

// The linker sends the static library's calls of malloc here.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_malloc(std::size_t size);
extern "C" void* __wrap_malloc(std::size_t size) {
  return std::exchange(fails_next_malloc, false) ? nullptr : __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

TEST_CASE("gluNewQuadric returns null when memory is short") {
  fails_next_malloc = true;
  const GLUquadric* const refused = gluNewQuadric();
  GLUquadric* const made = gluNewQuadric();
  CHECK(refused == nullptr);
  CHECK(made != nullptr);
  gluDeleteQuadric(made);
}

TEST_CASE("Threads may make the first GL calls at once", "[threads]") {
  Trace other;
  std::thread thread([&] { other = calls_of(GLU_FILL, GLU_SMOOTH, sphere); });
  const Trace own = calls_of(GLU_FILL, GLU_SMOOTH, sphere);
  thread.join();
  CHECK(own.size() > 100);
  CHECK(harness::compare(own, other).is_same());
}
