#include "triangulate/chains.hpp"

#include "tess/bounds.hpp"

namespace glung::triangulate {

inline void Chains::add_contour(std::span<const Point> points, Index first, Index end) {
  while (end > first + 2 && points[end - 1] == points[first]) --end;
  if (end < first + 3) return;

  Vertex* const ring = vertices_.end();
  Index last = 0;
  Index* const turns = turns_.data();
  std::size_t turn_count = 0;
  Point previous = points[first];
  const bool comes_rightwards = precedes(points[end - 1], previous);
  bool was_rightwards = comes_rightwards;
  *ring = {previous, first};
  const auto add = [&](Index index) {
    const Point point = points[index];
    if (point == previous) return;
    const bool is_rightwards = is_left_of(previous, point);
    turns[turn_count] = last;
    turn_count += is_rightwards != was_rightwards ? 1 : 0;
    was_rightwards = is_rightwards;
    ring[++last] = {previous = point, index};
  };
  for (Index index = first + 1; index < end; ++index) add(index);
  add(first);

  // Go on as far as the first turn at which chains start.
  const Index size = last;
  turns[turn_count] = turns[0] + size;
  turns[turn_count + 1] = turns[1] + size;
  const Index* const from_start = turns + (comes_rightwards ? 1 : 0);
  for (Index k = 1; k <= from_start[0]; ++k) ring[size + k] = ring[k];
  vertices_.extend(size + from_start[0] + 1);

  const auto base = static_cast<Index>(chains.size());
  Chain* const chain = chains.extend(turn_count);
  Point* const extremum = extrema.extend(turn_count);
  for (Index k = 0; k < turn_count; k += 2) {
    chain[k] = {{ring + from_start[k] + 1, 1}, base + k - 1};
    chain[k + 1] = {{ring + from_start[k + 2] - 1, -1}, base + k};
    extremum[k] = ring[from_start[k]].at;
    extremum[k + 1] = ring[from_start[k + 1]].at;
  }
  chain[0].before = static_cast<Index>(chains.size() - 1);
}

bool Chains::build(std::span<const Point> points, std::span<const Index> contour_ends) {
  Box around = Box::at(points[0]);
  Point sum{0, 0};  // a NaN slips past the comparisons, but shows in this
  for (const Point point : points) {
    around.include(point);
    sum = sum + point;
  }
  box = around;
  if (!tess::is_in_range({box.reach().x(), box.reach().y(), 0}) || std::isnan(sum.x() + sum.y()) ||
      std::min(box.extent().x(), box.extent().y()) < tess::tiny_size) {
    return false;
  }

  vertices_.clear(2 * points.size());
  turns_.reserve(points.size() + 2);
  chains.clear();
  extrema.clear();
  Index first = 0;
  for (const Index end : contour_ends) {
    add_contour(points, first, end);
    first = end;
  }
  return true;
}

}  // namespace glung::triangulate
