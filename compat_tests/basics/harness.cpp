// The comparisons are worth something only if they can fail.
#include <dlfcn.h>

#include <cmath>
#include <filesystem>

#include "support/differential.hpp"
#include "tools/cases/cameras/case.hpp"
#include "tools/cases/projections/case.hpp"
#include "tools/cases/quadrics/case.hpp"

using namespace glung;
using namespace glung::test;
using harness::Library;

TEST_CASE("Each library's calls are served by its own file") {
  REQUIRE_FALSE(std::filesystem::equivalent(ours().path, mesa().path));
  for (const Library* glu : {&ours(), &mesa()}) {
    Dl_info info{};
    REQUIRE(dladdr(reinterpret_cast<void*>(glu->gluSphere), &info) != 0);
    CHECK(std::filesystem::equivalent(info.dli_fname, glu->path));
  }
}

TEST_CASE("The harness catches a fault of one ulp") {
  const harness::Context context;
  Library faulty = ours();
  faulty.gluProject = [](auto x, auto y, auto z, auto m, auto p, auto v, auto a, auto b, auto c) {
    const GLint done = ours().gluProject(x, y, z, m, p, v, a, b, c);
    if (done == GL_TRUE) *c = std::nextafter(*c, HUGE_VAL);
    return done;
  };
  faulty.gluOrtho2D = [](auto left, auto right, auto bottom, auto top) {
    ours().gluOrtho2D(left, right, bottom, std::nextafter(top, HUGE_VAL));
  };
  faulty.gluSphere = [](auto quadric, auto radius, auto slices, auto stacks) {
    ours().gluSphere(quadric, std::nextafter(static_cast<float>(radius), 9.0F), slices, stacks);
  };

  for (const Tally& tally : {run_family<cases::Projections>(mesa(), faulty, 50),
                             run_family<cases::Cameras>(mesa(), faulty, 50)}) {
    CHECK(tally.first_difference.ends_with(", 1 ulps apart"));
  }
  CHECK(run_family<cases::Quadrics>(mesa(), faulty, 50).different > 0);
}

TEST_CASE("The harness catches a reference whose GL calls go nowhere") {
  CHECK_FALSE(harness::reaches_context(mesa()));

  const harness::Context context;
  Library mute = mesa();
  mute.gluOrtho2D = [](auto...) {};
  CHECK_FALSE(harness::reaches_context(mute));
  CHECK(run_family<cases::Cameras>(mute, ours(), 50).different > 0);
}

TEST_CASE("Traces differ by the sign of a zero, a type, a byte or a missing event") {
  const auto trace_of = [](const auto&... values) {
    harness::Trace trace;
    (harness::log(trace, "call", values), ...);
    return trace;
  };
  const auto detail = [](const auto& a, const auto& b) { return harness::compare(a, b).detail; };
  CHECK(harness::compare(trace_of(NAN, 1.5), trace_of(-NAN, 1.5)).is_same());
  CHECK(detail(trace_of(0.0), trace_of(-0.0)) ==
        "event 0, call, value 0: reference 0, candidate -0, 1 ulps apart");
  CHECK_FALSE(harness::compare(trace_of(1.0), trace_of(1.0F)).is_same());
  CHECK(detail(trace_of(harness::Bytes{1, 2}), trace_of(harness::Bytes{1, 3})) ==
        "event 0, call, value 0: byte 1: reference 2, candidate 3");
  CHECK(detail(trace_of(1, 2), trace_of(1)) == "event 1, reference call(2), candidate ends");
}
