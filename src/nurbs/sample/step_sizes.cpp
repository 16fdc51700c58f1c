// Precision and order are Mesa's: on regular nets a length is often a whole number of steps, and
// then rounding decides the count.
#include "nurbs/sample/step_sizes.hpp"

#include <algorithm>
#include <cmath>

#include "matrix/transform.hpp"

namespace glung::nurbs {
namespace {

constexpr int max_halvings = 6;

GLU_NG_INLINE PointLanes transformed(const Matrix4f& m, const Point& point, bool rational) {
  return matrix::blend(m, point[0], point[1], point[2]) +
         matrix::column(m, 3) * (rational ? point[3] : 1.0f);
}

// The matrix comes by value, so that it stays in registers.
GLU_NG_INLINE void transform(Matrix4f m, const BezierMap& map, PatchIndex patch, auto& result) {
  const std::span points = map.net(patch).points();
  const bool rational = map.type.size == 4;
  result.resize(points.size());
  Point* out = result.data();
  for (const Point& point : points) simd::store(out++, transformed(m, point, rational));
}

// Whether the sizes of two control points' values differ by more than a factor.
bool differs_in_a_patch(const BezierMap& map, float factor, auto value) {
  const auto size = [&](const Point& point) { return std::abs(value(point)); };
  const std::size_t net_size = map.net({0, 0}).points().size();
  for (std::size_t first = 0; first < map.points.size(); first += net_size) {
    const auto [least, most] =
        std::ranges::minmax(std::span(map.points).subspan(first, net_size), {}, size);
    if (size(most) > factor * size(least)) return true;
  }
  return false;
}

// De Casteljau's construction at one half.
void take_half(std::span<const Point> whole, std::array<int, 2> order, Axis axis, End half,
               auto& net) {
  net.resize(whole.size());
  std::ranges::copy(whole, net.begin());
  const std::array strides{order[along_v], 1};
  const int degree = order[axis] - 1;
  for (int line = 0; line < order[other(axis)] && !net.empty(); ++line) {
    const auto from_kept_end = [&](int i) -> Point& {
      return net[line * strides[other(axis)] + (half == End::low ? i : degree - i) * strides[axis]];
    };
    for (int level = 1; level <= degree; ++level) {
      for (int i = degree; i >= level; --i)
        simd::store(&from_kept_end(i), mix(from_kept_end(i - 1), from_kept_end(i), 0.5f));
    }
  }
}

// Whether one plane of the view volume has all the points, in clip coordinates, beyond it.
template <class ToClip>
bool share_a_plane(std::span<const Point> points, ToClip to_clip) {
  simd::Vector<int, 4> above{-1, -1, -1, 0};
  auto below = above;
  for (const Point& point : points) {
    const PointLanes clip = to_clip(point);
    const float w = std::abs(clip[3]);
    above &= clip > w;
    below &= clip < -w;
    if (!simd::any_lane(above | below)) return false;
  }
  return true;
}

// Takes `count` points that are `stride` apart, and returns the greatest squared length among the
// differences of neighbours. For a second derivative, each is first subtracted from the difference
// that lies `offset` points further on.
template <int derivatives>
GLU_NG_INLINE float longest_difference(const Point* point, int count, int stride, int offset) {
  float longest = 0;
  for (int i = 1; i < count; ++i, point += stride) {
    PointLanes difference = lanes(point[stride]) - lanes(point[0]);
    if constexpr (derivatives == 2)
      difference = lanes(point[offset + stride]) - lanes(point[offset]) - difference;
    const PointLanes squares = difference * difference;
    longest = std::max(longest, squares[0] + squares[1] + squares[2]);
  }
  return longest;
}

float scaled_root(float factor, float square) {
  return square > 0 ? factor * std::sqrt(square) : 0;
}

float root(double square) {
  return static_cast<float>(std::sqrt(square));
}

}  // namespace

// Mesa gives u one cell more than v.
std::array<float, 2> mesa_cells(const Box& box, const Steps& steps) {
  const float u_step = steps[along_u].inner;
  const float v_step = steps[along_v].inner;
  const float width = box[along_u].length();
  const float height = box[along_v].length();
  return {width < u_step ? 1 : 2 + std::floor(width / u_step),
          height <= v_step ? 1 : 1 + std::floor(height / v_step)};
}

std::array<float, 2> fitted_cells(const Box& box, const Steps& steps) {
  const auto cells = [&](Axis axis) {
    return std::max(1.0f, std::ceil(box[axis].length() / steps[axis].inner));
  };
  return {cells(along_u), cells(along_v)};
}

StepSizer::StepSizer(const Patches& patches, const Settings& settings)
    : patches_(patches), settings_(settings), positions_(patches.find(Attribute::position)) {
  if (positions_ != nullptr) order_ = positions_->order;
  const bool is_curve = patches.breaks(along_v).empty();
  const bool in_pixels =
      settings.method == Method::path_length || settings.method == Method::parametric_error;
  lacks_tolerance_ = is_curve ? in_pixels && !std::isgreater(settings.sampling_tolerance, 0.0f)
                              : settings.method != Method::domain_distance &&
                                    settings.criterion() == Criterion::steps;
}

void StepSizer::measure(PatchIndex patch) {
  box_ = patches_.box(patch);
  halvings_ = 0;
  if (positions_ == nullptr) return;
  if (settings_.culling) transform(settings_.to_clip, *positions_, patch, clip_);
  if (settings_.method == Method::domain_distance) return;
  transform(settings_.to_sampling, *positions_, patch, homogeneous_);
  project();
}

void StepSizer::measure_half(const StepSizer& whole, Axis axis, End half) {
  box_ = whole.box_;
  (half == End::low ? box_[axis].high : box_[axis].low) = whole.box_[axis].middle();
  halvings_ = whole.halvings_ + 1;
  take_half(whole.clip_, order_, axis, half, clip_);
  take_half(whole.homogeneous_, order_, axis, half, homogeneous_);
  project();
}

inline void StepSizer::project() {
  projected_.resize(homogeneous_.size());
  Point* out = projected_.data();
  simd::Vector<int, 4> ahead{-1, -1, -1, -1};
  auto behind = ahead;
  for (const Point& point : homogeneous_) {
    const PointLanes w = __builtin_shufflevector(lanes(point), lanes(point), 3, 3, 3, 3);
    ahead &= w > 0;
    behind &= w < 0;
    simd::store(out++, lanes(point) / (w == 0 ? w + 1 : w));
  }
  crosses_infinity_ = (ahead | behind)[0] == 0;
}

bool StepSizer::is_beyond_one_plane() const {
  return share_a_plane(clip_, [](const Point& point) { return lanes(point); });
}

// What turns differences of control points into the first or second derivative.
inline float StepSizer::scale(Axis axis, int derivative) const {
  return static_cast<float>(order_[axis] - derivative) * (1 / box_[axis].length());
}

// The largest that the first or second derivative along an axis can be. It is inlined so that the
// roots and divisions of both axes overlap.
template <int derivatives>
GLU_NG_INLINE AxisValues StepSizer::bounds(Axis axis) const {
  const std::array strides{order_[along_v], 1};
  const auto on_line = [&](int line) {
    return longest_difference<derivatives>(&projected_[line * strides[other(axis)]],
                                           order_[axis] + 1 - derivatives, strides[axis],
                                           strides[axis]);
  };
  const float first = on_line(0);
  float last = first;
  float longest = first;
  for (int line = 1; line < order_[other(axis)]; ++line)
    longest = std::max(longest, last = on_line(line));
  const float factor = derivatives == 1 ? scale(axis, 1) : scale(axis, 1) * scale(axis, 2);
  return {scaled_root(factor, longest), scaled_root(factor, first), scaled_root(factor, last)};
}

// The same for the derivative along both.
float StepSizer::twist_bound() const {
  const auto [rows, columns] = order_;
  float longest = 0;
  for (int j = 0; j + 1 < columns; ++j)
    longest = std::max(longest, longest_difference<2>(&projected_[j], rows, columns, 1));
  return scaled_root(scale(along_u, 1) * scale(along_v, 1), longest);
}

bool StepSizer::by_steps() const {
  return positions_ == nullptr || settings_.method == Method::domain_distance ||
         crosses_infinity_ || lacks_tolerance_;
}

float StepSizer::even_step(Axis axis) const {
  const float length = box_[axis].length();
  // These come to about as many vertices as Mesa draws.
  if (lacks_tolerance_) return length / (patches_.breaks(along_v).empty() ? 63.5f : 10.5f);
  const bool per_unit = settings_.method == Method::domain_distance;
  const float parts = per_unit ? settings_.steps[axis] * length : settings_.steps[axis];
  return positions_ != nullptr && parts >= 1 ? length / parts : length;
}

float StepSizer::capped(float step, Axis axis) const {
  return step < box_[axis].length() ? step : box_[axis].length();
}

// Neither of these divides by zero, which kills a program that has floating-point traps on.
float StepSizer::step_by_speed(float length, float speed, Axis axis) const {
  return speed > 0 ? capped(length / speed, axis) : box_[axis].length();
}

float StepSizer::step_by_bend(double error, float bend, Axis axis) const {
  return bend > 0 ? capped(root(error / bend), axis) : box_[axis].length();
}

float StepSizer::curve_step() const {
  const float tolerance = settings_.sampling_tolerance;
  if (!by_steps() && settings_.method == Method::path_length)
    return step_by_speed(tolerance, bounds<1>(along_u).inner, along_u);
  if (!by_steps() && settings_.method == Method::parametric_error)
    return step_by_bend(8.0 * tolerance, bounds<2>(along_u).inner, along_u);
  return even_step(along_u);
}

float StepSizer::safe_curve_step() const {
  const float tolerance = settings_.tolerance();
  return settings_.criterion() == Criterion::length
             ? step_by_speed(tolerance, bounds<1>(along_u).inner, along_u)
             : step_by_bend(8.0 * tolerance, bounds<2>(along_u).inner, along_u);
}

inline Steps StepSizer::path_length_steps() const {
  const float tolerance = settings_.sampling_tolerance;
  const std::array speed{bounds<1>(along_u), bounds<1>(along_v)};
  const float shares = speed[along_u].inner > 0 && speed[along_v].inner > 0 ? 2.0f : 1.0f;
  const auto steps = [&](Axis axis) {
    return AxisValues{step_by_speed(tolerance, shares * speed[axis].inner, axis),
                      step_by_speed(tolerance, speed[axis].low_side, axis),
                      step_by_speed(tolerance, speed[axis].high_side, axis)};
  };
  return {steps(along_u), steps(along_v)};
}

Steps StepSizer::parametric_error_steps(Rule rule) const {
  const float tolerance = settings_.parametric_tolerance;
  const std::array bend{bounds<2>(along_u), bounds<2>(along_v)};
  const float twist = twist_bound();
  const auto inner_step = [&](Axis axis) {
    const float own = bend[axis].inner;
    const float across = bend[other(axis)].inner;
    const float width = box_[other(axis)].length();
    if (own > 0 && across > 0)
      return step_by_bend(4.0 * tolerance,
                          own + twist * std::sqrt(rule == Rule::mesa ? across / own : own / across),
                          axis);
    if (own > 0)
      return (root(twist * width * twist * width + 8.0 * tolerance * own) - twist * width) / own;
    if (across > 0) return box_[axis].length();
    return step_by_bend(4.0 * tolerance * box_[axis].length(), twist * width, axis);
  };
  const auto steps = [&](Axis axis) {
    return AxisValues{capped(inner_step(axis), axis),
                      step_by_bend(2.0 * tolerance, bend[axis].low_side, axis),
                      step_by_bend(2.0 * tolerance, bend[axis].high_side, axis)};
  };
  return {steps(along_u), steps(along_v)};
}

Steps StepSizer::surface_steps(Rule rule) const {
  if (by_steps()) {
    const float u = even_step(along_u);
    const float v = even_step(along_v);
    return {{{u, u, u}, {v, v, v}}};
  }
  const bool by_length =
      settings_.method == Method::path_length || settings_.method == Method::object_path_length;
  return by_length ? path_length_steps() : parametric_error_steps(rule);
}

bool StepSizer::should_halve(float step) const {
  const float most_steps = settings_.steps[along_u];
  if (by_steps() || halvings_ == max_halvings || !(most_steps > 0)) return false;
  const auto has_middle = [](Interval span) {
    return span.low < span.middle() && span.middle() < span.high;
  };
  return step < box_[along_u].length() / most_steps && std::ranges::all_of(box_, has_middle);
}

bool has_uneven_weights(const Patches& patches, float factor) {
  const BezierMap* positions = patches.find(Attribute::position);
  return positions != nullptr && positions->type.size == 4 &&
         differs_in_a_patch(*positions, factor, [](const Point& point) { return point[3]; });
}

bool is_foreshortened(const Patches& patches, const Settings& settings) {
  const Matrix4f& m = settings.to_sampling;
  if (m(3, 0) == 0 && m(3, 1) == 0 && m(3, 2) == 0) return false;
  const BezierMap& positions = *patches.find(Attribute::position);
  return differs_in_a_patch(positions, 1.2f, [&](const Point& point) {
    return transformed(m, point, positions.type.size == 4)[3];
  });
}

bool wholly_culled(const Patches& patches, const Settings& settings) {
  const BezierMap* positions = settings.culling ? patches.find(Attribute::position) : nullptr;
  return positions != nullptr && share_a_plane(positions->points, [&](const Point& point) {
           return transformed(settings.to_clip, point, positions->type.size == 4);
         });
}

}  // namespace glung::nurbs
