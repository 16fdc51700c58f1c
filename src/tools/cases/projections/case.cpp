#include "tools/cases/projections/case.hpp"

namespace glung::cases {

using namespace harness;

Projections::Job Projections::generate(Random& random) {
  // Small whole numbers make singular matrices, points at infinity and zeros of either sign.
  const bool whole_numbers = random.chance(0.4);
  const double extremes = random.pick({0.0, 0.0, 0.02, 0.3});
  const auto number = [&] {
    if (random.chance(extremes)) return random.extreme();
    return whole_numbers ? random.pick({-1.0, -0.0, 0.0, 0.0, 1.0, 2.0}) : random.real(-10, 10);
  };

  Job job;
  job.call = random.pick({Call::project, Call::unproject, Call::unproject4});
  for (double& entry : job.modelview) entry = number();
  for (double& entry : job.projection) entry = number();
  for (int& value : job.viewport) value = random.integer(-2, whole_numbers ? 4 : 4000);
  job.depth_near = number();
  job.depth_far = number();
  job.points.resize(random.integer(1, 4));
  for (auto& point : job.points) point = {number(), number(), number(), number()};
  return job;
}

Trace Projections::perform(const Job& job, const Library& glu) {
  Trace trace;
  const double* const m = job.modelview.data();
  const double* const p = job.projection.data();
  const int* const v = job.viewport.data();
  for (const auto& [x, y, z, w] : job.points) {
    // A call that fails has to leave these as they are.
    std::array<double, 4> out = {-7, -7, -7, -7};
    auto& [a, b, c, d] = out;
    switch (job.call) {
      case Call::project:
        log(trace, "gluProject", glu.gluProject(x, y, z, m, p, v, &a, &b, &c), out);
        break;
      case Call::unproject:
        log(trace, "gluUnProject", glu.gluUnProject(x, y, z, m, p, v, &a, &b, &c), out);
        break;
      case Call::unproject4:
        log(trace, "gluUnProject4",
            glu.gluUnProject4(x, y, z, w, m, p, v, job.depth_near, job.depth_far, &a, &b, &c, &d),
            out);
        break;
    }
  }
  return trace;
}

}  // namespace glung::cases
