// The matrix that the specification gives for each call, by whichever GL calls it is made.
#include <cmath>
#include <numbers>

#include "base/vec.hpp"
#include "tools/cases/cameras/case.hpp"
#include "tools/cases/cameras/formula.hpp"

namespace glung::cases {
namespace {

Numbers scaled_and_moved(Vec3d scale, Vec3d offset) {
  return {scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, offset.x, offset.y, offset.z, 1};
}

Numbers specified_matrix(const Cameras::Job& job, const Numbers& a) {
  if (job.call == Cameras::Call::look_at) {
    const Vec3d eye{a[0], a[1], a[2]}, sight = Vec3d{a[3], a[4], a[5]} - eye;
    const Vec3d f = sight / length(sight), across = cross(f, Vec3d{a[6], a[7], a[8]});
    const Vec3d s = across / length(across), u = cross(s, f);
    return matrix_product(
        Numbers{s.x, u.x, -f.x, 0, s.y, u.y, -f.y, 0, s.z, u.z, -f.z, 0, 0, 0, 0, 1},
        scaled_and_moved({1, 1, 1}, -eye));
  }
  if (job.call == Cameras::Call::perspective) {
    const double f = 1 / std::tan(a[0] * std::numbers::pi / 360), depth = a[2] - a[3];
    Numbers matrix =
        scaled_and_moved({f / a[1], f, (a[2] + a[3]) / depth}, {0, 0, 2 * a[2] * a[3] / depth});
    matrix[11] = -1;
    matrix[15] = 0;
    return matrix;
  }
  if (job.call == Cameras::Call::ortho_2d) {
    const double width = a[1] - a[0], height = a[3] - a[2];
    return scaled_and_moved({2 / width, 2 / height, -1},
                            {-(a[0] + a[1]) / width, -(a[2] + a[3]) / height, 0});
  }
  const auto [x, y, width, height] = job.viewport;
  return scaled_and_moved({width / a[2], height / a[3], 1},
                          {(width - 2 * (a[0] - x)) / a[2], (height - 2 * (a[1] - y)) / a[3], 0});
}

}  // namespace

harness::Verdict Cameras::judge_by_specification(const Job& job,
                                                 const harness::Trace& /*reference*/,
                                                 const harness::Trace& candidate) {
  using harness::Verdict;
  const auto& a = job.arguments;
  Numbers inputs(a.begin(), a.begin() + (job.call == Call::look_at ? 9 : 4));
  inputs.insert(inputs.end(), job.matrix_before.begin(), job.matrix_before.end());
  const auto matrix_after = [&](const Numbers& given) {
    return matrix_product(std::span(given).last(16), specified_matrix(job, given));
  };
  const Formula formula(matrix_after, inputs);
  // The depths of a perspective, and the sides of a picking region, are positive.
  const bool needs_positive = job.call == Call::perspective || job.call == Call::pick_matrix;
  if (!formula.is_defined() || (needs_positive && !(a[2] > 0 && a[3] > 0))) {
    return Verdict::allowed(harness::undefined_input);
  }
  if (number_at(first_named(candidate, "glGetError"), 0) != 0) {
    return Verdict::differs("a GL error is raised");
  }
  return formula.is_met_by(first_named(candidate, "matrix"), 0)
             ? Verdict::allowed("rounding, and the GL calls that make a matrix")
             : Verdict::differs("the matrix is not the specified one");
}

}  // namespace glung::cases
