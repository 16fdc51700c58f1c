#include "tools/cases/nurbs/likeness.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/nurbs/corrections.hpp"
#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {
namespace {

bool only_border_counts(const Shape& shape, const Drawing& candidate) {
  return shape.is_trimmed && !candidate.triangles.empty();
}

// A triangle that is meant to be flat may have this much.
double area_of_rounding(const Yardstick& yardstick) {
  return yardstick.reach().x * yardstick.reach().y;
}

Fault find_lost_sample(const Yardstick& yardstick, const Drawing& reference,
                       const Drawing& candidate) {
  // Mesa fills some of its T-junctions with flat triangles, whose corners may have been culled.
  const Neighbours found(yardstick.reach(), candidate.samples);
  std::vector<std::size_t> used;
  for (const auto& triangle : reference.triangles) {
    if (reference.area(triangle) > area_of_rounding(yardstick))
      used.insert(used.end(), triangle.begin(), triangle.end());
  }
  for (const auto& segment : reference.segments)
    used.insert(used.end(), segment.begin(), segment.end());
  for (const std::size_t i : used) {
    if (!found.has_near(reference.samples[i].place()))
      return "only the reference has " + describe(reference.samples[i]);
  }
  return std::nullopt;
}

Fault find_match(const Shape& shape, const Yardstick& yardstick, const Sample& sample,
                 const Neighbours& expected, bool needed, std::string& correction) {
  const auto twin = [&](const Sample& other) { return other.at == sample.at; };
  const bool has_twin = expected.has_twin(sample);
  const bool exact = has_twin || yardstick.has_same_knots();
  if (!has_twin && shape.is_trimmed) {
    // No value of the reference's is for just these parameters, so the spline itself decides.
    if (needed && !expected.has_near(sample.place()))
      return "the reference lacks " + describe(sample);
    return yardstick.check_on_splines(sample);
  }
  const auto matches = [&](bool with_normal) {
    return expected.any_near(sample.place(), [&](const Sample& other) {
      return (!exact || twin(other)) && yardstick.agree(other, sample, with_normal);
    });
  };
  if (matches(true)) return std::nullopt;
  if (!matches(false) || !has_normal_of_pole(shape, sample))
    return "the reference lacks, or has other values for, " + describe(sample);
  correction = pole_correction;
  return std::nullopt;
}

}  // namespace

bool are_alike_in_density(std::ptrdiff_t a, std::ptrdiff_t b) {
  return 2 * std::max(a, b) <= 3 * std::min(a, b);
}

Fault compare_but_for_density(const Shape& shape, const Drawing& reference,
                              const Drawing& candidate, std::string& correction) {
  if (reference.callbacks != candidate.callbacks) return "other callbacks are called";
  const Yardstick yardstick(shape);
  if (!(std::abs(candidate.area() - reference.area()) <=
        std::max(1e-4 * std::abs(reference.area()), area_of_rounding(yardstick))))
    return "an area of " + harness::to_text(reference.area()) + " against " +
           harness::to_text(candidate.area());
  const Neighbours expected(yardstick.reach(), reference.samples);
  const bool only_border = only_border_counts(shape, candidate);
  std::vector<bool> needs_match(candidate.samples.size(), !only_border);
  if (only_border) {
    for (const auto& edge : candidate.border()) needs_match[edge[0]] = true;
  }
  for (std::size_t i = 0; i < candidate.samples.size(); ++i) {
    if (Fault fault = find_match(shape, yardstick, candidate.samples[i], expected, needs_match[i],
                                 correction))
      return fault;
  }
  return only_border ? std::nullopt : find_lost_sample(yardstick, reference, candidate);
}

Fault compare_shared_samples(const Shape& shape, const Drawing& reference,
                             const Drawing& candidate) {
  const Yardstick yardstick(shape);
  const Neighbours expected(yardstick.reach(), reference.samples);
  std::string lesser;
  for (const Sample& sample : candidate.samples) {
    if (!expected.has_twin(sample)) continue;
    if (Fault fault = find_match(shape, yardstick, sample, expected, true, lesser)) return fault;
  }
  return std::nullopt;
}

Fault compare_surfaces(const Shape& shape, const Drawing& reference, const Drawing& candidate,
                       std::string& correction) {
  if (Fault fault = compare_but_for_density(shape, reference, candidate, correction)) return fault;
  const auto expected = reference.count_of_not_flat();
  const auto found = candidate.count_of_not_flat();
  if (only_border_counts(shape, candidate) && !are_alike_in_density(expected, found))
    return std::to_string(expected) + " triangles against " + std::to_string(found);
  return check_no_worse_in_space(shape, reference, candidate);
}

}  // namespace glung::cases::nurbs
