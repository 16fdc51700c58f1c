#include <algorithm>
#include <climits>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/vec.hpp"
#include "support/allocation.hpp"
#include "support/differential.hpp"
#include "tools/cases/quadrics/case.hpp"
#include "tools/harness/spy.hpp"

using namespace glung;
using namespace glung::test;
using cases::Quadrics;
using harness::Trace;

namespace {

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
  CHECK(check_against_mesa<Quadrics>(10'000).corrected.size() == 1);
}

TEST_CASE("From inside, a cone has the outside normals negated", "[hard]") {
  const auto normals_of = [](GLenum orientation) {
    std::vector<Vec3f> normals;
    for (const harness::Event& event : calls_of(GLU_FILL, GLU_SMOOTH, [&](GLUquadric* quadric) {
           ours().gluQuadricOrientation(quadric, orientation);
           cone_of_one_stack(quadric);
         })) {
      const auto at = [&](int i) { return std::get<float>(event.values[i]); };
      if (event.name == "glNormal3f") normals.push_back({at(0), at(1), at(2)});
    }
    return normals;
  };
  const std::vector<Vec3f> outside = normals_of(GLU_OUTSIDE);
  REQUIRE(outside.size() == 8);
  CHECK(outside[0].z == Approx(1 / std::sqrt(10)));
  CHECK(std::ranges::equal(outside, normals_of(GLU_INSIDE), {}, std::negate()));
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

TEST_CASE("Each failed allocation of a quadric is reported") {
  static bool told;
  const auto shape = GENERATE(sphere, cone_of_one_stack);
  fail_each_allocation([&] {
    GLUquadric* const quadric = ours().gluNewQuadric();
    told = quadric == nullptr;
    void (*note)(GLenum) = [](GLenum error) { told = error == GLU_OUT_OF_MEMORY; };
    ours().gluQuadricCallback(quadric, GLU_ERROR, reinterpret_cast<_GLUfuncptr>(note));
    shape(quadric);
    ours().gluDeleteQuadric(quadric);
    return told;
  });
}

TEST_CASE("Threads may make the first GL calls at once", "[threads]") {
  Trace other;
  std::thread thread([&] { other = calls_of(GLU_FILL, GLU_SMOOTH, sphere); });
  const Trace own = calls_of(GLU_FILL, GLU_SMOOTH, sphere);
  thread.join();
  CHECK(own.size() > 100);
  CHECK(harness::compare(own, other).is_same());
}
