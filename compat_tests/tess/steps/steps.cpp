// Checks how the tessellator's work grows, without a clock. Its sources are compiled once more for
// this program, such that every basic block that runs counts as a step.
#include <cstdint>

#include "support/catch.hpp"
#include "tess/flattened.hpp"
#include "tess/large_shapes.hpp"
#include "tess/tessellator.hpp"

namespace glung::test {
namespace {

std::uint64_t steps = 0;

double steps_per_vertex(const cases::Contours& contours) {
  const Flattened polygon(contours);
  tess::Tessellator tessellator;
  steps = 0;
  REQUIRE(tessellator.tessellate({polygon.points, polygon.ends, tess::WindingRule::nonzero},
                                 tess::Output::primitives) == tess::Status::ok);
  REQUIRE(steps > polygon.points.size());
  return static_cast<double>(steps) / static_cast<double>(polygon.points.size());
}

// Quadratic time would make each of ten times the vertices ten times as dear.
void check_growth(const cases::Contours& small, const cases::Contours& ten_times) {
  CHECK(steps_per_vertex(ten_times) < 2 * steps_per_vertex(small));
}

TEST_CASE("a comb of 50,000 teeth is quick", "[hard]") {
  for (const double quarters : {0, 1, 2, 3}) {
    INFO("turned by " << quarters);
    CHECK(steps_per_vertex(turned({comb(50000)}, quarters)) < 1000);
  }
}

TEST_CASE("the work on large shapes grows almost in step with them") {
  const auto large = large_shapes(50000);
  for (const auto& [name, shape] : large_shapes(5000)) {
    if (name == "daisy") continue;  // it is in the next test
    for (const double quarters : {0.0, 1.0, 2.3}) {
      INFO(name << " turned by " << quarters);
      check_growth(turned(shape, quarters), turned(large.at(name), quarters));
    }
  }
}

// These are quadratic for as long as the sweep keeps to Mesa's order, so even the smaller of each
// pair is about as large as that goes.
TEST_CASE("the work on crowds of edges grows almost in step with them", "[hard]") {
  check_growth(daisy(15000), daisy(150000));
  check_growth(stacked_rectangles(2400, 1, 0), stacked_rectangles(24000, 1, 0));
  check_growth(stacked_rectangles(800, 800, 1), stacked_rectangles(8000, 8000, 1));
}

}  // namespace
}  // namespace glung::test

extern "C" void __sanitizer_cov_trace_pc() {
  ++glung::test::steps;
}
