#include "tess/view.hpp"

#include <bit>
#include <cstdint>

#include "tess/audit.hpp"
#include "tess/space.hpp"

namespace glung::tess {
namespace {

// How far weights in float may leave a crossing from its place, in the unit square.
constexpr double float_play = 1e-6;

constexpr int square_views = 4;
constexpr int unshaken_views = 6;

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

// It may be beyond the segments' ends, and is not finite if they are parallel.
Point where_lines_meet(const Segment& first, const Segment& second) {
  const double before = doubled_area(second.left, second.right, first.left);
  const double after = doubled_area(second.left, second.right, first.right);
  return first.left + (first.right - first.left) * (before / (before - after));
}

}  // namespace

View::View(int number, const Box& box)
    : number_(number),
      box_(box),
      scale_{scale_to_unit(box.extent().x()), scale_to_unit(box.extent().y())} {
  for (int quarter = 0; quarter < number; ++quarter) turn_ = turned(turn_, {0, 1});
  if (number >= square_views) {
    // No sine is called, since those differ between systems.
    const double half_tangent = 0.0271828 * number;
    turn_ = turned(turn_, Point{1 - half_tangent * half_tangent, 2 * half_tangent} *
                              (1 / (1 + half_tangent * half_tangent)));
  }
  if (number >= unshaken_views) shake_ = std::ldexp(1e-14, 3 * (number - unshaken_views));
}

Point View::centred(Point point) const {
  const Point offset = point - (box_.low + box_.extent() * 0.5);
  return {offset.x() * scale_.x(), offset.y() * scale_.y()};
}

Point View::in_unit_square(Point point) const {
  const Point square = number_ == 0 ? centred(point) : turned(point, {turn_.x(), -turn_.y()});
  const auto stretched = [](double value, double extent) {
    return extent > 0 ? value / extent : 0;
  };
  return {stretched(square.x(), box_.extent().x() * scale_.x()),
          stretched(square.y(), box_.extent().y() * scale_.y())};
}

Box View::apply(std::span<Point> points) const {
  for (Point& point : points) point = turned(centred(point) + noise(point) * shake_, turn_);
  return {{-1, -1}, {1, 1}};
}

// The caller gets each crossing where its weights put it, wherever the sweep took it to be. If
// that is the true crossing as nearly as floats can tell, it counts as such.
std::vector<Point> View::delivered(std::span<const Crossing> crossings,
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
    const Point exact = where_lines_meet({places[a], places[b]}, {places[c], places[d]});
    places[index++] = distance(exact, weighted) < float_play ? exact : weighted;
  }
  return places;
}

View::Cover View::measure(const Tessellation& result, std::span<const Point> points) const {
  Cover cover;
  const double play = result.crossings.empty() ? 0 : float_play;
  const std::vector<Point> places = delivered(result.crossings, points);
  const auto at = [&](Index place) { return places[result.indices[place]]; };
  Index start = 0;
  for (const Run& run : result.runs) {
    const bool is_loop = run.primitive == Primitive::line_loop;
    for (Index last = start + 2; last < run.end; last += is_loop ? 1 : 3) {
      const Point first = at(is_loop ? start : last - 2);
      const double area = doubled_area(first, at(last - 1), at(last));
      const double base = std::max(distance(first, at(last - 1)), distance(at(last - 1), at(last)));
      const bool is_overturned = !is_loop && area < -2 * play * base;
      const double weight = is_overturned ? -area : area;
      cover.area += weight;
      cover.moment = cover.moment + (first + at(last - 1) + at(last)) * weight;
    }
    start = run.end;
  }
  return cover;
}

bool View::confirms(const Cover& own, const Cover& other, std::size_t edges) const {
  // Each edge adds its own blur to the difference, at random.
  const double blur = 4 * rounding_area(box_) * scale_.x() * scale_.y() + 16 * shake_;
  const double tolerance = 3e-11 + blur * std::sqrt(static_cast<double>(edges));
  const Point shift = own.moment - other.moment;
  return std::max({std::abs(own.area - other.area), std::abs(shift.x()), std::abs(shift.y())}) <=
         tolerance;
}

}  // namespace glung::tess
