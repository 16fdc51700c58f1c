#include "tools/cases/nurbs/curves.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "tools/cases/nurbs/corrections.hpp"
#include "tools/cases/nurbs/deviation.hpp"
#include "tools/cases/nurbs/loops.hpp"
#include "tools/cases/nurbs/nearest.hpp"
#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {
namespace {

using Strip = std::span<const Sample>;

// Mesa halves a span at most six times.
constexpr int parts_of_span = 64;

std::vector<Strip> strips_of(const Drawing& drawing) {
  std::vector<Strip> strips;
  for (const auto& [from, to] : drawing.segments) {
    if (strips.empty() || &strips.back().back() != &drawing.samples[from])
      strips.emplace_back(&drawing.samples[from], 1);
    strips.back() = {strips.back().data(), strips.back().size() + 1};
  }
  return strips;
}

Sample with_position_divided(Sample sample) {
  Coordinates& point = sample.values[position];
  const auto weight = static_cast<float>(point[3]);
  for (double& value : point) value = static_cast<float>(value) / weight;
  return sample;
}

Fault compare_strips(const Yardstick& yardstick, Strip reference, Strip candidate,
                     std::string& correction) {
  if (reference.size() != candidate.size())
    return std::to_string(reference.size()) + " vertices against " +
           std::to_string(candidate.size());
  for (std::size_t i = 0; i < reference.size(); ++i) {
    if (reference[i].at == candidate[i].at && yardstick.agree(reference[i], candidate[i])) continue;
    if (reference[i].at || !yardstick.agree(with_position_divided(reference[i]), candidate[i]))
      return describe(reference[i]) + " against " + describe(candidate[i]);
    correction = "a rational curve's vertices are divided";
  }
  return std::nullopt;
}

// Callbacks do not tell a curve's parameters. This finds those of each strip in turn, by trying the
// places at which a span can be halved, until its samples are the splines' at even steps.
class Walk {
 public:
  explicit Walk(const Shape& shape) : yardstick_(shape) {
    const std::vector<double> breaks = shape.breaks(&Step::u);
    for (std::size_t i = 1; i < breaks.size(); ++i) {
      for (int part = 0; part < parts_of_span; ++part)
        stops_.push_back(std::lerp(breaks[i - 1], breaks[i], 1.0 * part / parts_of_span));
    }
    stops_.push_back(breaks.back());
  }

  std::optional<Box> range_of(Strip strip) {
    for (std::size_t first = next_; first < stops_.size(); ++first) {
      const std::size_t end = std::min(first + parts_of_span + 1, stops_.size());
      for (std::size_t last = first + 1; last < end && is_at(strip[0], stops_[first]); ++last) {
        if (!runs_evenly(strip, stops_[first], stops_[last])) continue;
        next_ = last;
        return Box{{stops_[first], 0}, {stops_[last], 0}};
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_at(Sample sample, double t) const {
    sample.at = {t, 0};
    return !yardstick_.check_on_splines(sample);
  }

  [[nodiscard]] bool runs_evenly(Strip strip, double low, double high) const {
    const auto steps = static_cast<double>(strip.size() - 1);
    for (std::size_t i = strip.size() - 1; i > 0; --i) {
      if (!is_at(strip[i], std::lerp(low, high, static_cast<double>(i) / steps))) return false;
    }
    return true;
  }

  Yardstick yardstick_;
  std::vector<double> stops_;
  std::size_t next_ = 0;
};

// In tolerances, for a strip that stands for that range of the curve.
double excess_of(const Shape& shape, Strip strip, const Box& range) {
  Drawing line{{strip.begin(), strip.end()}};
  line.join(GL_LINE_STRIP, 0);
  const Sampling& sampling = shape.sampling;
  if (!sampling.limits_error()) return longest_edge(shape, line).distance / sampling.tolerance();
  return deviation_from_curve(shape, line, sampling.precision(), range).distance /
         sampling.tolerance();
}

// It may be finer than the tolerance, since a GLU knows only bounds; but not ten times as fine.
bool suits_tolerance(const Shape& shape, double excess) {
  return excess <= most_excess && excess >= (shape.sampling.limits_error() ? 0.01 : 0.1);
}

// For a curve that the reference refused.
bool is_whole_curve(const Shape& shape, const std::vector<Strip>& strips) {
  Walk walk(shape);
  double reached = shape.domain().low.x;
  for (const Strip strip : strips) {
    const std::optional<Box> range = walk.range_of(strip);
    if (!range || (!shape.sampling.counts_steps() && excess_of(shape, strip, *range) > most_excess))
      return false;
    if (range->low.x != reached && shape.sampling.culls_by == nullptr) return false;
    reached = range->high.x;
  }
  return reached == shape.domain().high.x || shape.sampling.culls_by != nullptr;
}

}  // namespace

Fault compare_curves(const Shape& shape, const Drawing& reference, const Drawing& candidate,
                     std::string& correction) {
  const std::vector<Strip> expected = strips_of(reference);
  const std::vector<Strip> found = strips_of(candidate);
  // Without the begin and end callbacks there are vertices, but no strips.
  const bool has_only_strips = candidate.samples.size() == candidate.segments.size() + found.size();
  if (reference.was_given_up && shape.can_be_measured() && has_only_strips && !found.empty() &&
      is_whole_curve(shape, found)) {
    correction = refusal_correction;
    return std::nullopt;
  }
  if (reference.callbacks != candidate.callbacks) return "other callbacks are called";
  if (reference.segments == candidate.segments)
    return compare_strips(Yardstick(shape), reference.samples, candidate.samples, correction);
  if (expected.size() != found.size() || !has_only_strips)
    return std::to_string(reference.segments.size()) + " segments against " +
           std::to_string(candidate.segments.size());

  const Yardstick yardstick(shape);
  std::optional<Walk> walk;
  for (std::size_t i = 0; i < found.size(); ++i) {
    Fault fault = compare_strips(yardstick, expected[i], found[i], correction);
    if (!fault) continue;
    if (!shape.can_be_measured() || shape.sampling.counts_steps()) return fault;
    if (!walk) walk.emplace(shape);
    const std::optional<Box> range = walk->range_of(found[i]);
    const bool has_same_ends =
        yardstick.is_near(with_position_divided(expected[i].front()), found[i].front()) &&
        yardstick.is_near(with_position_divided(expected[i].back()), found[i].back());
    if (!range || !has_same_ends) return fault;
    const double before = excess_of(shape, expected[i], *range);
    const double after = excess_of(shape, found[i], *range);
    if (before <= 1 || !suits_tolerance(shape, after))
      return *fault + ", which take " + percent(before) + " and " + percent(after) +
             " of the tolerance";
    correction = tolerance_correction;
  }
  return std::nullopt;
}

Fault check_curve(const Shape& shape, const Drawing& drawing) {
  const Shape model = shape.in_model();
  const double play = 1e-4 * size_of_net(*shape.maps[position]);
  std::vector<Facet> chords;
  for (const auto [low, high] : spans_of(shape.maps[position]->u)) {
    const std::vector points = points_along(model, straight_path({low, 0}, {high, 0}), play / 4);
    for (std::size_t i = 1; i < points.size(); ++i)
      chords.push_back(segment(points[i - 1].in_space, points[i].in_space));
  }
  const FacetTree curve(chords);
  for (std::size_t i = 0; i < drawing.samples.size(); ++i) {
    if (!(curve.nearest(drawing.point(model, i), play).distance <= play))
      return describe(drawing.samples[i]) + " is not on the spline";
  }
  const Sampling& sampling = shape.sampling;
  if (sampling.culls_by != nullptr) return std::nullopt;
  if (drawing.segments.empty() || deviation_from_curve(model, drawing, play).distance >
                                      play + longest_edge(model, drawing).distance / 2)
    return "a part of the curve is missing";
  const double excess = sampling.counts_steps() ? sampling.steps.x * shape.domain().size().x /
                                                      static_cast<double>(drawing.segments.size())
                        : sampling.limits_error()
                            ? deviation_from_curve(shape, drawing, sampling.precision()).distance /
                                  sampling.tolerance()
                            : longest_edge(shape, drawing).distance / sampling.tolerance();
  if (excess <= most_excess) return std::nullopt;
  return "the curve takes " + percent(excess) + " of the tolerance";
}

}  // namespace glung::cases::nurbs
