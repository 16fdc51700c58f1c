// Matrices and quadrics with floating-point traps on, and on a small stack.
#include "support/conditions.hpp"

#include <array>

#include "tools/cases/cameras/case.hpp"
#include "tools/cases/projections/case.hpp"
#include "tools/cases/quadrics/case.hpp"

using namespace glung;
using namespace glung::test;

TEST_CASE("Cameras, projections and quadrics raise no flag where Mesa raises none") {
  check_traps_against_mesa<cases::Cameras>(20'000);
  check_traps_against_mesa<cases::Projections>(20'000);
  check_traps_against_mesa<cases::Quadrics>(3'000);
}

TEST_CASE("gluLookAt with no line of sight, or no side, does not trap", "[hard]") {
  const harness::Context context;
  const harness::Library& glu = *GENERATE(&mesa(), &ours());
  CHECK(trapped_flags([&] { glu.gluLookAt(1, 2, 3, 1, 2, 3, 0, 1, 0); }) == 0);
  CHECK(trapped_flags([&] { glu.gluLookAt(0, 5, 0, 0, 0, 0, 0, 1, 0); }) == 0);
}

TEST_CASE("Matrices and quadrics need little stack", "[hard]") {
  if (!stack_is_measurable) return;
  const harness::Library& glu = ours();
  GLUquadric* const quadric = glu.gluNewQuadric();
  glu.gluQuadricNormals(quadric, GLU_FLAT);
  // With no context GL's functions return at once.
  const auto work = [&] {
    glu.gluSphere(quadric, 1, 239, 239);
    glu.gluCylinder(quadric, 1, 2, 3, 239, 2);
    glu.gluPartialDisk(quadric, 1, 2, 239, 2, 0, 90);
    glu.gluLookAt(1e20, 2, 3, 0, 0, 0, 0, 1, 0);
    const std::array<double, 16> m = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const std::array<int, 4> viewport = {0, 0, 8, 8};
    double out = 0;
    glu.gluUnProject(1, 2, 0, m.data(), m.data(), viewport.data(), &out, &out, &out);
  };
  CHECK(stack_used(work) <= stack_allowance);
  glu.gluDeleteQuadric(quadric);
}
