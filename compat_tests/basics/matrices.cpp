#include <array>
#include <cmath>
#include <thread>

#include "support/differential.hpp"
#include "tools/cases/cameras/case.hpp"
#include "tools/cases/projections/case.hpp"
#include "tools/harness/spy.hpp"

using namespace glung;
using namespace glung::test;
using cases::Cameras;
using cases::Projections;

TEST_CASE("Camera calls are Mesa's") {
  CHECK(check_against_mesa<Cameras>(30'000).corrected.size() == 1);
}

TEST_CASE("Projections are Mesa's") {
  CHECK(check_against_mesa<Projections>(60'000).corrected.empty());
}

TEST_CASE("gluLookAt gives the specified matrix at any scale", "[hard]") {
  const harness::Context context;
  const double distance = GENERATE(1.0, 1e20, 1e35, 1e-22, 1e-30, 1e-300);
  const double up = GENERATE(1.0, 1e30, 1e-30, 1e200);
  CAPTURE(distance, up);
  ours().gluLookAt(2 * distance, distance, 3 * distance, 0, 0, 0, 0, up, 0);
  std::array<float, 16> m{};
  glGetFloatv(GL_MODELVIEW_MATRIX, m.data());

  const std::array<std::array<double, 3>, 3> rows = {{{3, 0, -2}, {-2, 13, -3}, {2, 1, 3}}};
  for (int r = 0; r < 3; ++r) {
    const double length = std::hypot(rows[r][0], rows[r][1], rows[r][2]);
    for (int c = 0; c < 3; ++c) CHECK(std::abs(m[4 * c + r] - rows[r][c] / length) < 3e-7);
  }
}

TEST_CASE("A corrected gluLookAt is accepted where its translation overflows", "[hard]") {
  const harness::Context context;
  Cameras::Job job = {Cameras::Call::look_at, {-1e39, 0, 0, 1, 2, 3, 4, 5, 6}};
  job.matrix_before.fill(0.001F);
  CHECK(Cameras::judge(job, Cameras::perform(job, mesa()), Cameras::perform(job, ours())).kind ==
        harness::Verdict::Kind::corrected);
}

TEST_CASE("gluUnProject sees every change to matrices that stay in place") {
  harness::Random random(5);
  Projections::Job job = {.call = Projections::Call::unproject,
                          .viewport = {0, 0, 640, 480},
                          .points = {{0, 240, 0.5, 1}}};
  for (int step = 0; step < 20'000; ++step) {
    auto& matrix = random.chance(0.5) ? job.modelview : job.projection;
    double& entry = matrix[random.integer(0, 15)];
    entry = random.pick({0.0, -0.0, 1.0, -2.0, -entry});
    const auto verdict =
        harness::compare(Projections::perform(job, mesa()), Projections::perform(job, ours()));
    if (!verdict.is_same()) FAIL("step " << step << ": " << verdict.detail);
  }
  SUCCEED();
}

TEST_CASE("Threads unproject under their own matrices", "[threads]") {
  std::array<Tally, 2> tallies;
  const auto run = [&](int i) { tallies[i] = run_family<Projections>(mesa(), ours(), 5'000); };
  std::thread other(run, 1);
  run(0);
  other.join();
  CHECK(tallies[0].same == 5'000);
  CHECK(tallies[1].same == 5'000);
}

TEST_CASE("Projecting with a null pointer fails") {
  const std::array<double, 16> m = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const std::array<int, 4> viewport = {0, 0, 8, 8};
  double out = 7;
  const auto& glu = ours();
  CHECK(glu.gluProject(1, 2, 3, nullptr, m.data(), viewport.data(), &out, &out, &out) == GL_FALSE);
  CHECK(glu.gluUnProject(1, 2, 3, m.data(), m.data(), nullptr, &out, &out, &out) == GL_FALSE);
  CHECK(glu.gluUnProject4(1, 2, 3, 1, m.data(), m.data(), viewport.data(), 0, 1, &out, &out, &out,
                          nullptr) == GL_FALSE);
  CHECK(out == 7);

  harness::Trace calls;
  const harness::Spy spy(calls);
  glu.gluPickMatrix(1, 2, 3, 4, nullptr);
  CHECK(calls.empty());
}
