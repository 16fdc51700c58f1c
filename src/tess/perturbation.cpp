#include "tess/perturbation.hpp"

#include <bit>
#include <cstdint>

#include "tess/audit.hpp"
#include "tess/bounds.hpp"

namespace glung::tess {
namespace {

// How far weights in float may leave a crossing from its place, in the unit square.
constexpr double float_weight_error = 1e-6;

constexpr int first_oblique = 4;
constexpr int first_jittered = 6;

Point turned(Point point, Point turn) {
  return {point.x() * turn.x() - point.y() * turn.y(), point.x() * turn.y() + point.y() * turn.x()};
}

// The finaliser of Vigna's SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// From -1 to 1 on each axis. It depends on the place alone, so coincident points stay together.
Point noise(Point point) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
  const std::uint64_t hash = scrambled(scrambled(bits(point.x())) + bits(point.y()));
  return Point{static_cast<double>(hash >> 32), static_cast<double>(hash & 0xffffffff)} * 0x1p-31 -
         Point{1, 1};
}

}  // namespace

Perturbation::Perturbation(int number, const Box& box)
    : number_(number),
      box_(box),
      scale_{scale_to_unit(box.extent().x()), scale_to_unit(box.extent().y())} {
  for (int quarter = 0; quarter < number; ++quarter) turn_ = turned(turn_, {0, 1});
  if (number >= first_oblique) {
    // The angle comes from the tangent of its half, because sines differ between systems.
    const double half_tangent = 0.0271828 * number;
    turn_ = turned(turn_, Point{1 - half_tangent * half_tangent, 2 * half_tangent} *
                              (1 / (1 + half_tangent * half_tangent)));
  }
  if (number >= first_jittered) jitter_ = std::ldexp(1e-14, 3 * (number - first_jittered));
}

Point Perturbation::centred(Point point) const {
  const Point offset = point - (box_.low + box_.extent() * 0.5);
  return {offset.x() * scale_.x(), offset.y() * scale_.y()};
}

// Takes a point as the sweep saw it to a square that is the same for all perturbations.
Point Perturbation::in_unit_square(Point point) const {
  const Point square = number_ == 0 ? centred(point) : turned(point, {turn_.x(), -turn_.y()});
  const auto stretched = [](double value, double extent) {
    return extent > 0 ? value / extent : 0;
  };
  return {stretched(square.x(), box_.extent().x() * scale_.x()),
          stretched(square.y(), box_.extent().y() * scale_.y())};
}

Box Perturbation::apply(std::span<Point> points) const {
  for (Point& point : points) point = turned(centred(point) + noise(point) * jitter_, turn_);
  return {{-1, -1}, {1, 1}};
}

// Where the caller's vertices end up, in the unit square. The caller makes each crossing from its
// weights, wherever the sweep took it to be. If that is the true crossing as nearly as floats can
// tell, it counts as the true crossing.
std::vector<Point> Perturbation::delivered(std::span<const Crossing> crossings,
                                           std::span<const Point> points) const {
  std::vector<Point> places(points.size());
  std::transform(points.begin(), points.end(), places.begin(),
                 [&](Point point) { return in_unit_square(point); });
  std::size_t index = points.size() - crossings.size();
  for (const Crossing& crossing : crossings) {
    const auto [a, b, c, d] = crossing.sources;
    const auto upper = shares(points[index], points[a], points[b]);
    const auto lower = shares(points[index], points[c], points[d]);
    const Point weighted =
        places[a] * upper[0] + places[b] * upper[1] + places[c] * lower[0] + places[d] * lower[1];
    const Point exact = crossing_of_lines({places[a], places[b]}, {places[c], places[d]});
    places[index++] = distance(exact, weighted) < float_weight_error ? exact : weighted;
  }
  return places;
}

Perturbation::Moments Perturbation::measure(const Tessellation& result,
                                            std::span<const Point> points) const {
  Moments moments;
  const double slack = result.crossings.empty() ? 0 : float_weight_error;
  const std::vector<Point> places = delivered(result.crossings, points);
  const auto at = [&](Index place) { return places[result.indices[place]]; };
  Index start = 0;
  for (const Run& run : result.runs) {
    const bool is_loop = run.primitive == Primitive::line_loop;
    for (Index last = start + 2; last < run.end; last += is_loop ? 1 : 3) {
      const Point first = at(is_loop ? start : last - 2);
      const double area = doubled_area(first, at(last - 1), at(last));
      const double base = std::max(distance(first, at(last - 1)), distance(at(last - 1), at(last)));
      const bool is_overturned = !is_loop && area < -2 * slack * base;
      const double weight = is_overturned ? -area : area;
      moments.area += weight;
      moments.first = moments.first + (first + at(last - 1) + at(last)) * weight;
    }
    start = run.end;
  }
  return moments;
}

bool Perturbation::confirms(const Moments& own, const Moments& other, std::size_t edges) const {
  // The edges' errors are independent, so their sum grows with the root of their number.
  const double blur = 4 * rounding_area(box_) * scale_.x() * scale_.y() + 16 * jitter_;
  const double tolerance = 3e-11 + blur * std::sqrt(static_cast<double>(edges));
  const Point shift = own.first - other.first;
  return std::max({std::abs(own.area - other.area), std::abs(shift.x()), std::abs(shift.y())}) <=
         tolerance;
}

}  // namespace glung::tess
