#include "tools/cases/nurbs/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/nurbs/outline.hpp"
#include "tools/cases/nurbs/trims.hpp"

namespace glung::cases::nurbs {
namespace {

constexpr const char* overlap_correction = "triangles do not overlap";

bool are_alike_in_density(std::ptrdiff_t a, std::ptrdiff_t b) {
  return 2 * std::max(a, b) <= 3 * std::min(a, b);
}

// Whether two drawings cover the same region, by the middles of their triangles, though the second
// covers some of it twice. The work is quadratic, so large drawings are not tried.
bool covers_once_what_overlaps(const Drawing& sound, const Drawing& folded) {
  if (std::max(sound.triangles.size(), folded.triangles.size()) > 3000) return false;
  const double flat = sound.area_of_flat();
  bool overlaps = false;
  for (const Drawing* drawing : {&sound, &folded}) {
    for (const auto& triangle : drawing->triangles) {
      if (drawing->area(triangle) <= flat) continue;
      const Vec2d middle = drawing->point_within(triangle);
      const int layers = folded.layers_at(middle);
      if (sound.layers_at(middle) != 1 || layers == 0) return false;
      overlaps |= layers > 1;
    }
  }
  return overlaps;
}

// Judges the drawings of one step. It notes the last correction that it finds.
class Comparison {
 public:
  Comparison(const Shape& shape, const Drawing& reference, const Drawing& candidate,
             std::string& correction)
      : shape_(shape),
        yardstick_(shape),
        reference_(reference),
        candidate_(candidate),
        correction_(correction) {}

  Fault judge() {
    if (Fault fault = judge_all_but_density()) return fault;
    return only_border_counts() ? densities() : std::nullopt;
  }

  Fault judge_all_but_density() {
    if (reference_.callbacks != candidate_.callbacks) return "other callbacks are called";
    return shape_.is_surface ? surfaces() : curves();
  }

 private:
  [[nodiscard]] bool only_border_counts() const {
    return shape_.is_trimmed && !candidate_.triangles.empty();
  }

  Fault curves() {
    if (reference_.segments != candidate_.segments ||
        reference_.samples.size() != candidate_.samples.size())
      return std::to_string(reference_.segments.size()) + " segments against " +
             std::to_string(candidate_.segments.size());
    for (std::size_t i = 0; i < reference_.samples.size(); ++i) {
      Sample expected = reference_.samples[i];
      const Sample& found = candidate_.samples[i];
      if (yardstick_.agree(expected, found) && expected.at == found.at) continue;
      Coordinates& point = expected.values[position];
      const auto weight = static_cast<float>(point[3]);
      for (double& value : point) value = static_cast<float>(value) / weight;
      if (expected.at || !yardstick_.agree(expected, found))
        return describe(reference_.samples[i]) + " against " + describe(found);
      correction_ = "a rational curve's vertices are divided";
    }
    return std::nullopt;
  }

  Fault surfaces() {
    if (Fault fault = areas()) {
      if (!covers_once_what_overlaps(candidate_, reference_)) return fault;
      correction_ = overlap_correction;
    }
    const Neighbours expected(yardstick_.reach(), reference_.samples);
    const bool only_border = only_border_counts();
    std::vector<bool> needs_match(candidate_.samples.size(), !only_border);
    if (only_border) {
      for (const auto& edge : candidate_.border()) needs_match[edge[0]] = true;
    }
    for (std::size_t i = 0; i < candidate_.samples.size(); ++i) {
      if (Fault fault = match(candidate_.samples[i], expected, needs_match[i])) return fault;
    }
    return only_border ? std::nullopt : lost_samples();
  }

  [[nodiscard]] Fault lost_samples() const {
    // Mesa fills some of its T-junctions with flat triangles, whose corners may have been culled.
    const Neighbours found(yardstick_.reach(), candidate_.samples);
    std::vector<std::size_t> used;
    for (const auto& triangle : reference_.triangles) {
      if (reference_.area(triangle) > 0) used.insert(used.end(), triangle.begin(), triangle.end());
    }
    for (const auto& segment : reference_.segments)
      used.insert(used.end(), segment.begin(), segment.end());
    for (const std::size_t i : used) {
      if (!found.has_near(reference_.samples[i].place()))
        return "only the reference has " + describe(reference_.samples[i]);
    }
    return std::nullopt;
  }

  Fault match(const Sample& sample, const Neighbours& expected, bool needed) {
    const auto twin = [&](const Sample& other) { return other.at == sample.at; };
    const bool has_twin = expected.any_near(sample.place(), twin);
    const bool exact = has_twin || yardstick_.has_same_knots();
    if (!has_twin && shape_.is_trimmed) {
      // No value of the reference's is for just these parameters, so the spline itself decides.
      if (needed && !expected.has_near(sample.place()))
        return "the reference lacks " + describe(sample);
      return yardstick_.check_on_splines(sample);
    }
    const auto matches = [&](bool with_normal) {
      return expected.any_near(sample.place(), [&](const Sample& other) {
        return (!exact || twin(other)) && yardstick_.agree(other, sample, with_normal);
      });
    };
    if (matches(true)) return std::nullopt;
    if (!matches(false) || !has_normal_of_pole(shape_, sample))
      return "the reference lacks, or has other values for, " + describe(sample);
    correction_ = pole_correction;
    return std::nullopt;
  }

  [[nodiscard]] Fault areas() const {
    const double expected = reference_.area();
    const double found = candidate_.area();
    if (is_same_area(found, expected)) return std::nullopt;
    return "an area of " + harness::to_text(expected) + " against " + harness::to_text(found);
  }

  [[nodiscard]] Fault densities() const {
    const auto expected = reference_.count_of_not_flat();
    const auto found = candidate_.count_of_not_flat();
    if (are_alike_in_density(expected, found)) return std::nullopt;
    return std::to_string(expected) + " triangles against " + std::to_string(found);
  }

  const Shape& shape_;
  Yardstick yardstick_;
  const Drawing& reference_;
  const Drawing& candidate_;
  std::string& correction_;
};

// The name of the correction, if the reference has one of Mesa's faults with trims and the
// candidate is right by the script alone.
const char* trim_correction(const Shape& shape, const Drawing& reference,
                            const Drawing& candidate) {
  if (!shape.is_trimmed || shape.maps[position] == nullptr || candidate.samples.empty() ||
      (!reference.samples.empty() && reference.callbacks != candidate.callbacks) ||
      check_against_splines(shape, candidate) || !fills_trims(shape, candidate))
    return nullptr;
  // Outlines where triangles are due, or the reverse, are no correction of anything.
  if (shape.sampling.outlines_patches ? !candidate.triangles.empty() : !candidate.segments.empty())
    return nullptr;
  if (misreads_high_order(shape, reference)) return "trim curves of high order are evaluated right";
  if (misreads_open_loop(shape, reference)) return "an open polyline loop is closed";
  if (overlaps_itself(shape, reference, candidate)) return overlap_correction;
  std::string lesser;
  if (Comparison(shape, reference, candidate, lesser).judge_all_but_density()) return nullptr;
  if (drops_lattice(shape, reference, candidate))
    return "a trim with a sharp tip keeps its lattice";
  // Each such point makes two triangles of one.
  const std::ptrdiff_t splits = extra_points_on_trims(shape, reference, candidate);
  if (are_alike_in_density(reference.count_of_not_flat() - splits, candidate.count_of_not_flat()))
    return "no point of the lattice is put on a trim";
  return nullptr;
}

}  // namespace

Fault compare_drawings(const Shape& shape, const Drawing& reference, const Drawing& control,
                       const Drawing& candidate, std::string& correction) {
  if (reference.samples.empty() && candidate.samples.empty()) return std::nullopt;
  if (reference.is_cut_short || candidate.is_cut_short) return "too many samples to compare";
  Fault fault = Comparison(shape, reference, candidate, correction).judge();
  if (!fault) return fault;
  if (!control.samples.empty() && !control.is_cut_short &&
      !Comparison(shape, control, candidate, correction).judge()) {
    correction = Yardstick(shape).has_same_knots() ? "the method last set is used"
                                                   : "maps with different knots are sampled right";
    return std::nullopt;
  }
  const char* name = trim_correction(shape, reference, candidate);
  if (name == nullptr) return fault;
  correction = name;
  return std::nullopt;
}

}  // namespace glung::cases::nurbs
