#include "nurbs/gauge.hpp"

#include <algorithm>
#include <cmath>

#include "base/simd.hpp"

// Precision and order are Mesa's: on regular nets a length is often a whole number
// of steps, and then rounding decides the count.

namespace glung::nurbs {
namespace {

using Lanes = simd::Vector<float, 4>;

Lanes lanes(const Point& point) {
  return simd::load<4>(point.data());
}

Point transformed(const Matrix4f& matrix, const Point& point, bool rational) {
  const auto column = [&](std::size_t i) { return simd::load<4>(&matrix.entries[4 * i]); };
  Point result;
  simd::store(&result, column(0) * point[0] + column(1) * point[1] + column(2) * point[2] +
                           column(3) * (rational ? point[3] : 1.0f));
  return result;
}

void transform(const Matrix4f& matrix, const BezierMap& map, PatchIndex patch,
               std::vector<Point>& result) {
  const Net net = map.net(patch);
  result.resize(static_cast<std::size_t>(net.order[0]) * net.order[1]);
  auto out = result.begin();
  for (int i = 0; i < net.order[0]; ++i) {
    for (int j = 0; j < net.order[1]; ++j)
      *out++ = transformed(matrix, net.at(i, j), map.type.size == 4);
  }
}

// De Casteljau's construction at one half, in place.
void keep_half(std::span<Point> net, std::array<int, 2> order, Axis axis, End half) {
  const std::array strides{order[along_v], 1};
  const int degree = order[axis] - 1;
  for (int line = 0; line < order[other(axis)] && !net.empty(); ++line) {
    const auto from_kept_end = [&](int i) -> Point& {
      return net[line * strides[other(axis)] + (half == End::low ? i : degree - i) * strides[axis]];
    };
    for (int level = 1; level <= degree; ++level) {
      for (int i = degree; i >= level; --i)
        from_kept_end(i) = mix(from_kept_end(i - 1), from_kept_end(i), 0.5f);
    }
  }
}

// A bit for each clip plane that the point is beyond.
unsigned outcode(const Point& point) {
  const float w = std::abs(point[3]);
  unsigned code = 0;
  for (std::size_t i = 0; i < 3; ++i)
    code = code << 2 | (point[i] > w ? 2u : 0u) | (point[i] < -w ? 1u : 0u);
  return code;
}

bool measures_length(Method method) {
  return method == Method::path_length || method == Method::object_path_length;
}

// No step keeps to a tolerance of zero or less, unless the patch is flat.
float at_least_zero(float tolerance) {
  return tolerance > 0 ? tolerance : 0;
}

float root(double square) {
  return static_cast<float>(std::sqrt(square));
}

float even(float length, float parts) {
  return parts >= 1 ? length / parts : length;
}

}  // namespace

Gauge::Gauge(const Patches& patches, const Settings& settings)
    : patches_(patches), settings_(settings), positions_(patches.find(Attribute::position)) {
  if (positions_ != nullptr) order_ = positions_->order;
}

void Gauge::measure(PatchIndex patch) {
  box_ = patches_.box(patch);
  halvings_ = 0;
  if (positions_ == nullptr) return;
  if (settings_.culling) transform(settings_.to_clip, *positions_, patch, clip_);
  if (settings_.method == Method::domain_distance) return;
  transform(settings_.to_sampling, *positions_, patch, homogeneous_);
  project();
}

void Gauge::measure_half(const Gauge& whole, Axis axis, End half) {
  box_ = whole.box_;
  (half == End::low ? box_[axis].high : box_[axis].low) = whole.box_[axis].middle();
  halvings_ = whole.halvings_ + 1;
  clip_ = whole.clip_;
  homogeneous_ = whole.homogeneous_;
  keep_half(clip_, order_, axis, half);
  keep_half(homogeneous_, order_, axis, half);
  project();
}

void Gauge::project() {
  projected_.resize(homogeneous_.size());
  const float sign = homogeneous_.front()[3] > 0 ? 1.0f : -1.0f;
  bool crosses = false;
  for (std::size_t i = 0; i < homogeneous_.size(); ++i) {
    const float w = homogeneous_[i][3];
    crosses |= !(w * sign > 0);
    simd::store(&projected_[i], lanes(homogeneous_[i]) / w);
  }
  crosses_infinity_ = crosses;
}

bool Gauge::culled() const {
  unsigned shared = clip_.empty() ? 0 : ~0u;
  for (const Point& point : clip_) shared &= outcode(point);
  return shared != 0;
}

// The largest that a first or second derivative can be, by the differences of the control points.
// It is inlined so that the roots and divisions of several bounds overlap.
template <int u_derivatives, int v_derivatives>
[[gnu::always_inline]] inline float Gauge::bound(Window window) const {
  const int u_stride = order_[along_v];
  const int first_step = u_derivatives > 0 ? u_stride : 1;
  const int second_step = v_derivatives > 0 ? 1 : u_stride;
  float largest = 0;
  for (int i = 0; i < window.rows - u_derivatives; ++i) {
    for (int j = 0; j < window.columns - v_derivatives; ++j) {
      const Point* point = &projected_[window.first + i * u_stride + j];
      Lanes difference = lanes(point[first_step]) - lanes(point[0]);
      if constexpr (u_derivatives + v_derivatives == 2)
        difference =
            lanes(point[second_step + first_step]) - lanes(point[second_step]) - difference;
      const Lanes squares = difference * difference;
      largest = std::max(largest, squares[0] + squares[1] + squares[2]);
    }
  }
  float factor = 1;
  for (int i = 1; i <= u_derivatives; ++i)
    factor *= static_cast<float>(window.rows - i) * (1 / box_[along_u].length());
  for (int i = 1; i <= v_derivatives; ++i)
    factor *= static_cast<float>(window.columns - i) * (1 / box_[along_v].length());
  return largest > 0 ? factor * std::sqrt(largest) : 0;
}

bool Gauge::by_steps() const {
  return settings_.method == Method::domain_distance || crosses_infinity_;
}

float Gauge::even_step(Axis axis) const {
  const float length = box_[axis].length();
  const bool per_unit = settings_.method == Method::domain_distance;
  return even(length, per_unit ? settings_.steps[axis] * length : settings_.steps[axis]);
}

// A step that is no number comes from a division by zero, and means the whole length too.
float Gauge::capped(float step, Axis axis) const {
  return step < box_[axis].length() ? step : box_[axis].length();
}

float Gauge::curve_step() const {
  if (positions_ == nullptr) return box_[along_u].length();
  // Mesa ignores the parametric tolerance and the object methods for curves, and programs are
  // tuned to that.
  const float tolerance = at_least_zero(settings_.sampling_tolerance);
  if (!by_steps() && settings_.method == Method::path_length)
    return capped(tolerance / bound<1, 0>(whole()), along_u);
  if (!by_steps() && settings_.method == Method::parametric_error)
    return capped(root(8.0 * tolerance / bound<2, 0>(whole())), along_u);
  return even_step(along_u);
}

std::array<float, 2> Gauge::path_length_steps() const {
  const float tolerance = at_least_zero(settings_.sampling_tolerance);
  const float u_speed = bound<1, 0>(whole());
  const float v_speed = bound<0, 1>(whole());
  const float shares = u_speed > 0 && v_speed > 0 ? 2.0f : 1.0f;
  return {tolerance / (shares * u_speed), tolerance / (shares * v_speed)};
}

std::array<float, 2> Gauge::parametric_error_steps() const {
  const float tolerance = at_least_zero(settings_.parametric_tolerance);
  const std::array bend{bound<2, 0>(whole()), bound<0, 2>(whole())};
  const float twist = bound<1, 1>(whole());
  const auto step = [&](Axis axis) {
    const float own = bend[axis];
    const float across = bend[other(axis)];
    const float width = box_[other(axis)].length();
    if (own > 0 && across > 0)
      return root(4.0 * tolerance / (own + twist * std::sqrt(across / own)));
    if (own > 0)
      return (root(twist * width * twist * width + 8.0 * tolerance * own) - twist * width) / own;
    if (across > 0) return box_[axis].length();
    return root(4.0 * tolerance * box_[axis].length() / (twist * width));
  };
  return {step(along_u), step(along_v)};
}

std::array<float, 2> Gauge::inner_steps() const {
  if (positions_ == nullptr) return {box_[along_u].length(), box_[along_v].length()};
  if (by_steps()) return {even_step(along_u), even_step(along_v)};
  const auto steps =
      measures_length(settings_.method) ? path_length_steps() : parametric_error_steps();
  return {capped(steps[along_u], along_u), capped(steps[along_v], along_v)};
}

template <int derivatives>
SideValues Gauge::side_bounds() const {
  const auto [rows, columns] = order_;
  return {{{bound<derivatives, 0>({0, rows, 1}), bound<derivatives, 0>({columns - 1, rows, 1})},
           {bound<0, derivatives>({0, 1, columns}),
            bound<0, derivatives>({(rows - 1) * columns, 1, columns})}}};
}

SideValues Gauge::side_steps() const {
  if (positions_ == nullptr || by_steps()) {
    const auto [u, v] = inner_steps();
    return {{{u, u}, {v, v}}};
  }
  const bool by_length = measures_length(settings_.method);
  SideValues sides = by_length ? side_bounds<1>() : side_bounds<2>();
  for (const Axis axis : axes) {
    for (float& side : sides[axis]) {
      side = capped(by_length ? at_least_zero(settings_.sampling_tolerance) / side
                              : root(2.0 * at_least_zero(settings_.parametric_tolerance) / side),
                    axis);
    }
  }
  return sides;
}

bool Gauge::should_halve(float step) const {
  const float most_steps = settings_.steps[along_u];
  if (positions_ == nullptr || by_steps() || halvings_ == max_halvings || !(most_steps > 0))
    return false;
  const auto has_middle = [](Interval span) {
    return span.low < span.middle() && span.middle() < span.high;
  };
  return step < box_[along_u].length() / most_steps && std::ranges::all_of(box_, has_middle);
}

bool wholly_culled(const Patches& patches, const Settings& settings) {
  const BezierMap* positions = patches.find(Attribute::position);
  if (!settings.culling || positions == nullptr) return false;
  unsigned shared = ~0u;
  for (const Point& point : positions->points)
    shared &= outcode(transformed(settings.to_clip, point, positions->type.size == 4));
  return shared != 0;
}

}  // namespace glung::nurbs
