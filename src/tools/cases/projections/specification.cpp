// The specification's formulas for gluProject and its inverses.
#include <algorithm>
#include <cmath>

#include "tools/cases/cameras/formula.hpp"
#include "tools/cases/projections/case.hpp"

namespace glung::cases {
namespace {

// By Gauss-Jordan elimination. The result is not finite if the matrix is singular.
Numbers solved(Numbers matrix, const Numbers& image) {
  matrix.insert(matrix.end(), image.begin(), image.end());
  const auto at = [&](std::size_t row, std::size_t column) -> double& {
    return matrix[4 * column + row];
  };
  for (std::size_t k = 0; k < 4; ++k) {
    for (std::size_t row = k + 1; row < 4; ++row) {
      if (std::abs(at(row, k)) <= std::abs(at(k, k))) continue;
      for (std::size_t column = 0; column < 5; ++column) std::swap(at(row, column), at(k, column));
    }
    for (std::size_t row = 0; row < 4; ++row) {
      const double factor = row == k ? 0 : at(row, k) / at(k, k);
      for (std::size_t column = 0; column < 5; ++column) at(row, column) -= factor * at(k, column);
    }
  }
  return {at(0, 4) / at(0, 0), at(1, 4) / at(1, 1), at(2, 4) / at(2, 2), at(3, 4) / at(3, 3)};
}

// The inputs are the point's four values, the two depths, the modelview and the projection.
Numbers specified_point(const Projections::Job& job, const Numbers& in) {
  const Numbers matrix = matrix_product(std::span(in).last(16), std::span(in).subspan(6, 16));
  const auto [x, y, width, height] = job.viewport;
  if (job.call == Projections::Call::project) {
    Numbers point = {in[0], in[1], in[2], 1};
    point.resize(16);
    const Numbers clip = matrix_product(matrix, point);
    const auto share = [&](std::size_t i) { return (clip[i] / clip[3] + 1) / 2; };
    return {x + width * share(0), y + height * share(1), share(2)};
  }
  Numbers point = solved(matrix, {2 * (in[0] - x) / width - 1, 2 * (in[1] - y) / height - 1,
                                  2 * (in[2] - in[4]) / (in[5] - in[4]) - 1, in[3]});
  if (job.call == Projections::Call::unproject4) return point;
  return {point[0] / point[3], point[1] / point[3], point[2] / point[3]};
}

}  // namespace

harness::Verdict Projections::judge_by_specification(const Job& job,
                                                     const harness::Trace& reference,
                                                     const harness::Trace& candidate) {
  using harness::Verdict;
  if (std::min(reference.size(), candidate.size()) < job.points.size()) {
    return Verdict::differs("a result is missing");
  }
  const char* choice = harness::undefined_input;
  for (std::size_t i = 0; i < job.points.size(); ++i) {
    const bool both_fail = number_at(reference[i], 0) + number_at(candidate[i], 0) == GL_FALSE;
    if (both_fail || identical(reference[i], candidate[i])) continue;
    const auto [x, y, z, w] = job.points[i];
    Numbers inputs = {x, y, z, 1, 0, 1};
    if (job.call == Projections::Call::unproject4)
      inputs = {x, y, z, w, job.depth_near, job.depth_far};
    inputs.insert(inputs.end(), job.modelview.begin(), job.modelview.end());
    inputs.insert(inputs.end(), job.projection.begin(), job.projection.end());
    const Formula formula([&](const Numbers& in) { return specified_point(job, in); }, inputs);
    if (!formula.is_defined()) continue;
    if (number_at(candidate[i], 0) != GL_TRUE || !formula.is_met_by(candidate[i], 1)) {
      return Verdict::differs("point " + std::to_string(i) + " is not the specified one");
    }
    choice = harness::rounding;
  }
  return Verdict::allowed(choice);
}

}  // namespace glung::cases
