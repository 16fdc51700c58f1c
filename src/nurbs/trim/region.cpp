#include "nurbs/trim/region.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/invariant.hpp"
#include "base/simd.hpp"
#include "nurbs/limits.hpp"

namespace glung::nurbs {
namespace {

// An edge's end on the line of a cut.
struct LineEnd {
  float position;
  int loose_ends;  // of the lower part: edges that arrive, less edges that leave
};

// Where an edge passes `position` on `axis`, rounded towards its left.
Vec2f crossing(const Edge& edge, Axis axis, float position) {
  // Measured from the nearer end, the point keeps that end's precision however far off the other
  // is.
  const auto depth = [&](Vec2f point) { return double{coordinate(point, axis)} - position; };
  const bool from_is_nearer = std::abs(depth(edge.from)) <= std::abs(depth(edge.to));
  const Vec2f near = from_is_nearer ? edge.from : edge.to;
  const Vec2f far = from_is_nearer ? edge.to : edge.from;
  const float from = coordinate(near, other(axis));
  const float to = coordinate(far, other(axis));
  const double share = depth(near) / (double{coordinate(near, axis)} - coordinate(far, axis));
  const auto across = static_cast<float>(from + share * (double{to} - from));
  const Vec2f nearest = point_on(axis, position, across);
  if (orientation(edge.from, edge.to, nearest) >= 0) return nearest;
  const bool left_is_higher = (depth(edge.to) > 0) == (axis == along_u);
  return point_on(axis, position,
                  std::nextafter(across, left_is_higher ? std::max(from, to) : std::min(from, to)));
}

// Closes both parts with seams along the line of the cut. It keeps a running count of the edges
// that end there unmatched, and lays that many seams. Pairing the ends off instead would fail where
// rounding has changed their order.
void close_cut(std::span<LineEnd> line_ends, Axis axis, float position,
               std::array<Edges, 2>& parts) {
  std::ranges::sort(line_ends, {}, &LineEnd::position);
  int loose_ends = 0;
  double seams = 0;  // a trim that winds round many times could ask for quadratically many
  for (std::size_t i = 0; i + 1 < line_ends.size(); ++i) {
    loose_ends += line_ends[i].loose_ends;
    if (line_ends[i].position == line_ends[i + 1].position) continue;
    Vec2f from = point_on(axis, position, line_ends[i].position);
    Vec2f to = point_on(axis, position, line_ends[i + 1].position);
    if (loose_ends < 0) std::swap(from, to);
    require_at_most(seams += std::abs(loose_ends), 2 * max_line_vertices);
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

// Finds the edges that leave each edge's end.
class Successors {
 public:
  explicit Successors(std::span<const Edge> edges) : edges_(edges) {
    table_.assign(std::bit_ceil(2 * edges.size() + 1), none);
    links_.resize(edges.size());
    bool has_siblings = false;
    for (auto i = static_cast<std::uint32_t>(edges.size()); i-- > 0;) {
      links_[i] = {none, std::exchange(first_leaving(edges[i].from), i), false};
      has_siblings |= links_[i].sibling != none;
    }
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      const bool in_order =
          !has_siblings && i + 1 < edges.size() && edges[i + 1].from == edges[i].to;
      links_[i].onward = in_order ? i + 1 : first_leaving(edges[i].to);
    }
  }

  // Takes out the edge that follows `edge`. Where loops touch, the sharpest turn to the left stays
  // with the same piece of the region. As many edges leave a point as arrive, so there is one.
  std::uint32_t take_successor(std::uint32_t edge) {
    std::uint32_t best = links_[edge].onward;
    while (best != none && links_[best].taken) best = links_[best].sibling;
    GLU_NG_ASSERT(best != none);
    for (std::uint32_t sibling = links_[best].sibling; sibling != none;
         sibling = links_[sibling].sibling) {
      if (!links_[sibling].taken &&
          turn(edges_[edge], edges_[sibling]) > turn(edges_[edge], edges_[best]))
        best = sibling;
    }
    links_[best].taken = true;
    return best;
  }

  [[nodiscard]] bool is_taken(std::uint32_t edge) const { return links_[edge].taken; }

 private:
  static constexpr std::uint32_t none = ~0u;

  struct Link {
    std::uint32_t onward;   // the first edge that leaves this one's end
    std::uint32_t sibling;  // the next that leaves its start
    bool taken;
  };

  // A place in a hash table with open addressing.
  std::uint32_t& first_leaving(Vec2f point) {
    // Adding zero takes the sign from a zero.
    const auto bits = std::bit_cast<std::uint64_t>(point + Vec2f{0, 0});
    for (auto hash = static_cast<std::size_t>((bits ^ bits >> 29) * 0x9e3779b97f4a7c15 >> 36);;
         ++hash) {
      std::uint32_t& edge = table_[hash & (table_.size() - 1)];
      if (edge == none || edges_[edge].from == point) return edge;
    }
  }

  std::span<const Edge> edges_;
  PooledBuffer<std::uint32_t, 64> table_;
  PooledBuffer<Link, 32> links_;
};

}  // namespace

Box bounds(std::span<const Edge> edges) {
  Box box = empty_box;
  for (const Edge& edge : edges) box = with(box, edge.from);
  return box;
}

double area(std::span<const Edge> edges) {
  const double origin = edges.empty() ? 0 : edges.front().from.x;
  double twice = 0;
  for (const Edge& edge : edges)
    twice += (edge.from.x - origin + (edge.to.x - origin)) * (double{edge.to.y} - edge.from.y);
  return twice / 2;
}

Cut::Cut(Region region, Axis axis, float position) {
  const auto along = axis == along_u ? &Vec2f::x : &Vec2f::y;
  const auto above = [&](const Edge& edge) { return edge.from.*along > position; };
  const auto below = [&](const Edge& edge) { return edge.from.*along < position; };
  const bool all_low = std::ranges::none_of(region, above);
  if (all_low || std::ranges::none_of(region, below)) {
    (all_low ? low : high) = region;
    return;
  }

  for (Edges& part : parts_) part.reserve(region.size() + 4);
  PooledBuffer<LineEnd, 32> line_ends;
  const auto add = [&](const Edge& edge, bool upper) GLU_NG_INLINE_LAMBDA {
    *parts_[upper ? 1 : 0].extend(1) = edge;
    if (coordinate(edge.from, axis) == position)
      line_ends.push_back({coordinate(edge.from, other(axis)), upper ? 0 : -1});
    if (coordinate(edge.to, axis) == position)
      line_ends.push_back({coordinate(edge.to, other(axis)), upper ? 0 : 1});
  };
  for (const Edge& edge : region) {
    const float from = edge.from.*along;
    const float to = edge.to.*along;
    if (from < position && to < position) {
      *parts_[0].extend(1) = edge;
    } else if (from > position && to > position) {
      *parts_[1].extend(1) = edge;
    } else if (from == position && to == position) {
      add(edge, axis == along_u ? edge.to.y < edge.from.y : edge.to.x > edge.from.x);
    } else if (std::min(from, to) < position && position < std::max(from, to)) {
      Edge head = edge;
      Edge tail = edge;
      head.to = tail.from = crossing(edge, axis, position);
      add(head, from > position);
      add(tail, to > position);
      *split_edges.extend(1) = {edge, head.to};
    } else {
      add(edge, std::max(from, to) > position);
    }
  }
  close_cut(line_ends, axis, position, parts_);
  low = parts_[0];
  high = parts_[1];
}

void clip(Edges& region, const Box& box) {
  const auto keep = [&](Region part) {
    region.resize(part.size());
    if (part.data() != region.data()) std::ranges::copy(part, region.begin());
  };
  const Box used = bounds(region);
  for (const Axis axis : axes) {
    if (used[axis].low < box[axis].low) keep(Cut(region, axis, box[axis].low).high);
    if (used[axis].high > box[axis].high) keep(Cut(region, axis, box[axis].high).low);
  }
}

Loops::Loops(std::span<const Edge> region) {
  Successors successors(region);
  edges_.reserve(region.size());
  for (std::uint32_t start = 0; start < region.size(); ++start) {
    if (successors.is_taken(start)) continue;
    std::uint32_t edge = start;
    do {
      *edges_.extend(1) = region[edge];
      edge = successors.take_successor(edge);
    } while (edge != start);
    ends_.push_back(edges_.size());
  }
}

}  // namespace glung::nurbs
