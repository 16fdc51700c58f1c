#include "nurbs/region.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace glung::nurbs {
namespace {

// An edge's end on the line of a cut.
struct Touch {
  float position;
  int loose_ends;  // of the lower part: edges that arrive, less edges that leave
};

// Where an edge passes `position` on `axis`, rounded towards its left.
Vec2f crossing(const Edge& edge, Axis axis, float position) {
  const double start = coordinate(edge.from, axis);
  const double share = (position - start) / (coordinate(edge.to, axis) - start);
  const float from = coordinate(edge.from, other(axis));
  const float to = coordinate(edge.to, other(axis));
  const auto across = static_cast<float>(from + share * (double{to} - from));
  const Vec2f nearest = point_on(axis, position, across);
  if (orientation(edge.from, edge.to, nearest) >= 0) return nearest;
  const bool left_is_higher = (coordinate(edge.to, axis) > start) == (axis == along_u);
  return point_on(axis, position,
                  std::nextafter(across, left_is_higher ? std::max(from, to) : std::min(from, to)));
}

// Joins the loose ends along the line. Counting them, rather than pairing them, closes both parts
// whatever rounding has done to their order.
void close_cut(std::vector<Touch>& touches, Axis axis, float position,
               std::array<Region, 2>& parts) {
  std::ranges::sort(touches, {}, &Touch::position);
  int loose_ends = 0;
  for (std::size_t i = 0; i + 1 < touches.size(); ++i) {
    loose_ends += touches[i].loose_ends;
    if (touches[i].position == touches[i + 1].position) continue;
    Vec2f from = point_on(axis, position, touches[i].position);
    Vec2f to = point_on(axis, position, touches[i + 1].position);
    if (loose_ends < 0) std::swap(from, to);
    for (int copy = 0; copy < std::abs(loose_ends); ++copy) {
      parts[0].push_back({from, to, true});
      parts[1].push_back({to, from, true});
    }
  }
}

// How far to the left `out` turns. Turning right round counts as furthest, so that a spike that
// rounding has left with no width becomes a loop of its own.
double turn(const Edge& in, const Edge& out) {
  const Vec2d a{double{in.to.x} - in.from.x, double{in.to.y} - in.from.y};
  const Vec2d b{double{out.to.x} - out.from.x, double{out.to.y} - out.from.y};
  const double across = a.x * b.y - a.y * b.x;
  const double ahead = a.x * b.x + a.y * b.y;
  // Not the angle itself, but ordered like it, and the same on every machine.
  const double size = 1 - ahead / (std::abs(ahead) + std::abs(across));
  return across >= 0 ? size : -size;
}

bool precedes(Vec2f a, Vec2f b) {
  return a.x != b.x ? a.x < b.x : a.y < b.y;
}

}  // namespace

std::array<Edge, 4> border_of(const Box& box) {
  const auto [u, v] = box;
  return {
      Edge{{u.low, v.low}, {u.high, v.low}, true}, Edge{{u.high, v.low}, {u.high, v.high}, true},
      Edge{{u.high, v.high}, {u.low, v.high}, true}, Edge{{u.low, v.high}, {u.low, v.low}, true}};
}

Box bounds(std::span<const Edge> edges) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Box box{{{infinity, -infinity}, {infinity, -infinity}}};
  for (const Edge& edge : edges) {
    for (const Axis axis : axes) {
      box[axis].low = std::min(box[axis].low, coordinate(edge.from, axis));
      box[axis].high = std::max(box[axis].high, coordinate(edge.from, axis));
    }
  }
  return box;
}

double area(std::span<const Edge> edges) {
  double twice = 0;
  for (const Edge& edge : edges) {
    const double origin = edges.front().from.x;
    twice += (edge.from.x - origin + (edge.to.x - origin)) * (double{edge.to.y} - edge.from.y);
  }
  return twice / 2;
}

std::array<Region, 2> cut(Region region, Axis axis, float position, std::vector<Severed>* severed) {
  const auto above = [&](const Edge& edge) { return coordinate(edge.from, axis) > position; };
  const auto below = [&](const Edge& edge) { return coordinate(edge.from, axis) < position; };
  if (std::ranges::none_of(region, above)) return {std::move(region), {}};
  if (std::ranges::none_of(region, below)) return {Region{}, std::move(region)};

  std::array<Region, 2> parts;
  for (Region& part : parts) part.reserve(region.size() + 4);
  std::vector<Touch> touches;
  touches.reserve(8);
  const auto add = [&](const Edge& edge, bool upper) {
    parts[upper ? 1 : 0].push_back(edge);
    if (coordinate(edge.from, axis) == position)
      touches.push_back({coordinate(edge.from, other(axis)), upper ? 0 : -1});
    if (coordinate(edge.to, axis) == position)
      touches.push_back({coordinate(edge.to, other(axis)), upper ? 0 : 1});
  };
  for (const Edge& edge : region) {
    const float from = coordinate(edge.from, axis);
    const float to = coordinate(edge.to, axis);
    if (from == position && to == position) {
      add(edge, axis == along_u ? edge.to.y < edge.from.y : edge.to.x > edge.from.x);
    } else if (std::min(from, to) < position && position < std::max(from, to)) {
      Edge head = edge;
      Edge tail = edge;
      head.to = tail.from = crossing(edge, axis, position);
      add(head, from > position);
      add(tail, to > position);
      if (severed != nullptr) severed->push_back({edge, head.to});
    } else {
      add(edge, std::max(from, to) > position);
    }
  }
  close_cut(touches, axis, position, parts);
  return parts;
}

Region clip(Region region, const Box& box) {
  for (const Axis axis : axes) {
    region = std::move(cut(std::move(region), axis, box[axis].low)[1]);
    region = std::move(cut(std::move(region), axis, box[axis].high)[0]);
  }
  return region;
}

std::vector<std::size_t> chain(Region& region) {
  Region sorted = region;
  std::ranges::sort(sorted, [](const Edge& a, const Edge& b) {
    return a.from != b.from ? precedes(a.from, b.from) : precedes(a.to, b.to);
  });
  std::vector<char> used(sorted.size());
  // Where loops touch, the sharpest turn to the left stays with the same piece of the region.
  const auto successor = [&](const Edge& edge, std::size_t start) {
    std::size_t best = sorted.size();
    auto i = static_cast<std::size_t>(
        std::ranges::lower_bound(sorted, edge.to, precedes, &Edge::from) - sorted.begin());
    for (; i < sorted.size() && sorted[i].from == edge.to; ++i) {
      if (used[i] != 0 && i != start) continue;
      if (best == sorted.size() || turn(edge, sorted[i]) > turn(edge, sorted[best])) best = i;
    }
    return best;
  };

  std::vector<std::size_t> loop_ends;
  region.clear();
  for (std::size_t start = 0; start < sorted.size(); ++start) {
    if (used[start] != 0) continue;
    // As many edges leave each point as arrive, so there is always a way on.
    for (std::size_t i = start; used[i] == 0; i = successor(sorted[i], start)) {
      used[i] = 1;
      region.push_back(sorted[i]);
    }
    loop_ends.push_back(region.size());
  }
  return loop_ends;
}

}  // namespace glung::nurbs
