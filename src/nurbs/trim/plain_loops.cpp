#include "nurbs/trim/plain_loops.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace glung::nurbs {
namespace {

// Every pair of chains is tried. A square has two, and a circle four or five.
constexpr std::size_t max_chains = 128;

// Edges of one loop that all head into one quadrant. So they cannot cross each other, and the ends
// of any stretch of them span its box.
struct Chain {
  const Vec2f* loop;
  std::uint32_t corners;      // of the loop
  std::uint32_t first, last;  // corners; the last may be the loop's first again, as `corners`

  [[nodiscard]] Vec2f from() const { return loop[first]; }
  [[nodiscard]] Vec2f to() const { return loop[last == corners ? 0 : last]; }
  [[nodiscard]] std::uint32_t edges() const { return last - first; }
  [[nodiscard]] float size() const {
    return std::abs(to().x - from().x) + std::abs(to().y - from().y);
  }
  [[nodiscard]] bool leads_to(const Chain& next) const {
    return &loop[last == corners ? 0 : last] == &next.loop[next.first];
  }
};

using Chains = PooledBuffer<Chain, 32>;

// False if an edge has no length, or there are too many.
bool add_chains(std::span<const Vec2f> loop, Chains& chains) {
  constexpr unsigned right = 1, up = 2, left = 4, down = 8;
  const auto corners = static_cast<std::uint32_t>(loop.size());
  std::uint32_t first = 0;
  unsigned headings = 0;
  for (std::uint32_t i = 0; i < corners; ++i) {
    const Vec2f a = loop[i];
    const Vec2f b = loop[i + 1 == corners ? 0 : i + 1];
    const unsigned heading =
        (b.x > a.x) * right | (b.y > a.y) * up | (b.x < a.x) * left | (b.y < a.y) * down;
    if (heading == 0 || chains.size() > max_chains) return false;
    headings |= heading;
    if ((headings & headings >> 2) == 0) continue;
    chains.push_back({loop.data(), corners, first, i});
    first = i;
    headings = heading;
  }
  chains.push_back({loop.data(), corners, first, corners});
  return true;
}

bool boxes_meet(const Chain& a, const Chain& b) {
  const auto overlap = [](float a0, float a1, float b0, float b1) {
    return std::max(a0, a1) >= std::min(b0, b1) && std::max(b0, b1) >= std::min(a0, a1);
  };
  return overlap(a.from().x, a.to().x, b.from().x, b.to().x) &&
         overlap(a.from().y, a.to().y, b.from().y, b.to().y);
}

// Of two single edges whose boxes meet. Neighbours may share their corner, and no more.
bool edges_may_meet(const Chain& a, const Chain& b) {
  if (b.leads_to(a) && !a.leads_to(b)) return edges_may_meet(b, a);
  if (a.leads_to(b)) {
    const Vec2f in = a.to() - a.from();
    const Vec2f out = b.to() - b.from();
    const bool goes_on = double{in.x} * out.x + double{in.y} * out.y > 0;
    return !goes_on && orientation(a.from(), a.to(), b.to()) == 0;
  }
  const auto is_to_one_side = [](const Chain& edge, const Chain& of) {
    return orientation(of.from(), of.to(), edge.from()) *
               orientation(of.from(), of.to(), edge.to()) >
           0;
  };
  return !is_to_one_side(a, b) && !is_to_one_side(b, a);
}

// Halving the larger first keeps a long edge from taking a fine chain apart.
bool may_meet(const Chain& a, const Chain& b) {
  if (!boxes_meet(a, b)) return false;
  if (a.edges() == 1 && b.edges() == 1) return edges_may_meet(a, b);
  const bool halves_a = b.edges() == 1 || (a.edges() > 1 && a.size() > b.size());
  const Chain& whole = halves_a ? b : a;
  Chain head = halves_a ? a : b;
  Chain tail = head;
  head.last = tail.first = head.first + head.edges() / 2;
  return may_meet(head, whole) || may_meet(tail, whole);
}

// What a chain adds to the winding number of a point that is not on it: 1 or -1 if it passes the
// point's height on the right.
int winding(Chain chain, Vec2f point) {
  const bool rises = chain.from().y <= point.y;
  if (rises == (chain.to().y <= point.y)) return 0;
  while (chain.edges() > 1) {
    const std::uint32_t middle = chain.first + chain.edges() / 2;
    (rises == (chain.loop[middle].y <= point.y) ? chain.first : chain.last) = middle;
  }
  const double side = orientation(chain.from(), chain.to(), point);
  return rises ? (side > 0 ? 1 : 0) : (side < 0 ? -1 : 0);
}

// Of a loop that does not touch itself: its lowest corner is convex.
bool is_counter_clockwise(std::span<const Vec2f> loop) {
  const auto is_lower = [](Vec2f a, Vec2f b) { return a.y < b.y || (a.y == b.y && a.x < b.x); };
  const std::size_t i = std::ranges::min_element(loop, is_lower) - loop.begin();
  return orientation(loop[(i + loop.size() - 1) % loop.size()], loop[i],
                     loop[(i + 1) % loop.size()]) > 0;
}

}  // namespace

bool are_plain(const Polygons& loops) {
  Chains chains;
  bool plain = true;
  loops.for_each([&](std::span<const Vec2f> loop) {
    plain = plain && loop.size() >= 3 && add_chains(loop, chains);
  });
  // As low u, low v, -high u and -high v, so that one comparison tells if two boxes are apart.
  PooledBuffer<Point, 32> boxes;
  for (std::size_t i = 0; plain && i < chains.size(); ++i) {
    const auto [u, v] = with(with(empty_box, chains[i].from()), chains[i].to());
    const PointLanes beyond{u.high, v.high, -u.low, -v.low};
    for (std::size_t j = 0; plain && j < i; ++j)
      plain = simd::any_lane(lanes(boxes[j]) > beyond) || !may_meet(chains[i], chains[j]);
    simd::store(boxes.extend(1), PointLanes{u.low, v.low, -u.high, -v.high});
  }
  loops.for_each([&](std::span<const Vec2f> loop) {
    if (!plain) return;
    int around = 0;
    for (const Chain& chain : chains)
      around += chain.loop == loop.data() ? 0 : winding(chain, loop[0]);
    plain = around == (is_counter_clockwise(loop) ? 0 : 1);
  });
  return plain;
}

}  // namespace glung::nurbs
