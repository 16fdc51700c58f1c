#include "tess/audit.hpp"

#include <bit>
#include <cstdint>
#include <limits>

#include "tess/plane.hpp"

namespace glung::tess {
namespace {

constexpr int unshaken_views = 4;

Point turned(Point point, int quarters) {
  for (int turn = 0; turn < quarters % 4; ++turn) point = {-point.y, point.x};
  return point;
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
  const std::uint64_t hash = scrambled(scrambled(bits(point.x)) + bits(point.y));
  return Point{static_cast<double>(hash >> 32), static_cast<double>(hash & 0xffffffff)} * 0x1p-31 -
         Point{1, 1};
}

// Twice the area over which rounding to doubles can move an edge.
double rounding_area(const Box& box) {
  const Point reach{std::max(-box.low.x, box.high.x), std::max(-box.low.y, box.high.y)};
  return 8 * std::numeric_limits<double>::epsilon() *
         (reach.x * box.extent().y + reach.y * box.extent().x);
}

}  // namespace

double negligible_area(const Box& box) {
  return 1e-13 * box.extent().x * box.extent().y + rounding_area(box);
}

bool windings_agree(const Mesh& mesh) {
  const auto winding_left_of = [&](Dart dart) { return mesh.loop(mesh.loop_id(dart)).winding; };
  for (Dart dart = 0; dart < mesh.dart_count(); dart += 2) {
    if (mesh.exists(dart) &&
        winding_left_of(dart) - winding_left_of(reverse(dart)) != mesh.winding(dart)) {
      return false;
    }
  }
  return true;
}

bool all_anticlockwise(std::span<const Index> triangles, std::span<const Point> points,
                       double negligible) {
  double lowest = 0;
  for (std::size_t k = 0; k < triangles.size(); k += 3) {
    lowest = std::min(lowest, doubled_area(points[triangles[k]], points[triangles[k + 1]],
                                           points[triangles[k + 2]]));
  }
  return lowest >= -negligible;
}

View::View(int number, const Box& box)
    : number_(number),
      box_(box),
      scale_{scale_to_unit(box.extent().x), scale_to_unit(box.extent().y)} {
  if (number >= unshaken_views) shake_ = std::ldexp(1e-13, 3 * (number - unshaken_views));
}

Point View::centred(Point point) const {
  const Point offset = point - (box_.low + box_.extent() * 0.5);
  return {offset.x * scale_.x, offset.y * scale_.y};
}

Point View::in_unit_square(Point point) const {
  return number_ == 0 ? centred(point) : turned(point, 4 - number_ % 4);
}

Box View::apply(std::span<Point> points) const {
  for (Point& point : points) point = turned(centred(point) + noise(point) * shake_, number_);
  return {{-1, -1}, {1, 1}};
}

View::Cover View::measure(const Tessellation& result, std::span<const Point> points) const {
  Cover cover;
  const auto at = [&](Index place) { return in_unit_square(points[result.indices[place]]); };
  Index start = 0;
  for (const Run& run : result.runs) {
    const bool is_loop = run.primitive == Primitive::line_loop;
    for (Index last = start + 2; last < run.end; last += is_loop ? 1 : 3) {
      const Point first = at(is_loop ? start : last - 2);
      const double area = doubled_area(first, at(last - 1), at(last));
      const double weight = is_loop ? area : std::abs(area);
      cover.area += weight;
      cover.moment = cover.moment + (first + at(last - 1) + at(last)) * weight;
    }
    start = run.end;
  }
  return cover;
}

bool View::confirms(const Cover& own, const Cover& other, std::size_t edges) const {
  const double blur = rounding_area(box_) * scale_.x * scale_.y + 8 * shake_;
  const double tolerance = 3e-11 + blur * std::sqrt(static_cast<double>(edges));
  const Point shift = own.moment - other.moment;
  return std::max({std::abs(own.area - other.area), std::abs(shift.x), std::abs(shift.y)}) <=
         tolerance;
}

}  // namespace glung::tess
