#include "triangulate/chain_sweep.hpp"

#include <algorithm>
#include <bit>

namespace glung::triangulate {
namespace {

// The line is an array, which is the quickest while it is short. Beyond this the general sweep is.
constexpr std::size_t max_line = 4096;
constexpr std::size_t search_lanes = 4;

// The side whose next vertex comes first.
Side next_side(const std::array<Cursor, 2>& edges) {
  return is_left_of(edges[upper].right->at, edges[lower].right->at) ? upper : lower;
}

}  // namespace

ChainSweep::ChainSweep() = default;

void ChainSweep::fill(Gap& gap, Point until) {
  for (Side side = next_side(gap.edges); is_left_of(gap.edges[side].right->at, until);) {
    const Vertex& vertex = *gap.edges[side].right;
    gap.edges[side].advance();
    // This comes first, so that it is ready when add() has mispredicted.
    const Side following = next_side(gap.edges);
    fronts_.add(gap.front, vertex, side);
    side = following;
  }
}

// In an empty gap, a vertex must keep to its side of the other chain. It may meet a vertex there,
// but not the middle of an edge, which would leave a T-junction.
inline void ChainSweep::check_vertex(const Gap& gap, Side side) {
  static constexpr std::array<double, 2> signs{-1, 1};
  const Point at = gap.edges[side].right->at;
  const Cursor& other = gap.edges[1 - side];
  if (other.side(at) * signs[side] <= 0) [[unlikely]] {
    is_sound_ &= at == other.left().at || at == other.right->at;
  }
}

void ChainSweep::check(Gap& gap, Point until) {
  for (;;) {
    const Side side = next_side(gap.edges);
    if (!is_left_of(gap.edges[side].right->at, until)) return;
    check_vertex(gap, side);
    gap.edges[side].advance();
  }
}

// The place on the line of the gap in which two edges start. The chains on both sides of it are
// among those that this brings up to date.
inline std::size_t ChainSweep::locate(const Cursor& forward, const Cursor& backward,
                                      bool& is_on_edge) {
  const Point at = forward.left().at;
  std::size_t low = 0;
  for (std::size_t high = line_.size(); high - low > 1;) {
    const std::size_t middle = (low + high) / 2;
    Cursor& edge = chains_.chains[line_[middle]].edge;
    while (is_left_of(edge.right->at, at)) edge.advance();
    double side = edge.side(at);
    if (side == 0) [[unlikely]] {
      // It touches the chain, so it goes on the side to which its edges lead.
      Cursor onward = edge;
      if (at == edge.right->at) {
        if (at != chains_.extrema[line_[middle] | 1]) onward.advance();
      } else if (at != edge.left().at) {
        is_on_edge = true;
      }
      side = onward.side(forward.right->at) + onward.side(backward.right->at);
    }
    low = side > 0 ? middle : low;
    high = side > 0 ? high : middle;
  }
  return low;
}

inline void ChainSweep::start(Index extremum) {
  auto& chains = chains_.chains;
  const std::array<Index, 2> pair{extremum, chains[extremum].before};
  const Cursor forward = chains[pair[0]].edge;
  const Cursor backward = chains[pair[1]].edge;
  const Vertex& vertex = forward.left();
  bool is_on_edge = false;
  const std::size_t place = locate(forward, backward, is_on_edge);
  const Side forward_side = forward.side(backward.right->at) > 0 ? lower : upper;
  const Index bottom = pair[forward_side];
  const Index top = pair[1 - forward_side];

  Gap& below = gaps_[line_[place]];
  Gap& between = gaps_[bottom];
  Gap& above = gaps_[top];
  between.edges = {chains[bottom].edge, chains[top].edge};
  between.winding = below.winding + static_cast<int>(between.edges[lower].step);
  between.is_inside = is_inside(rule_, between.winding);
  above.winding = below.winding;
  above.is_inside = below.is_inside;
  const bool is_border = between.is_inside != below.is_inside;
  between.front.is_border = {is_border, is_border};
  if (between.is_inside) fronts_.open(between.front, vertex);

  if (below.is_inside) {
    fill(below, vertex.at);
    above.front.is_border = {is_border, below.front.is_border[upper]};
    below.front.is_border[upper] = is_border;
    fronts_.split(below.front, above.front, vertex);
  } else {
    if (is_bounded(place)) check(below, vertex.at);
    is_sound_ &= !is_on_edge;
  }
  // The gaps at the line's ends are not followed, so their cursors come from the search.
  if (place > 0) below.edges[lower] = chains[line_[place]].edge;
  if (place + 1 < line_.size()) above.edges[upper] = chains[line_[place + 1]].edge;
  below.edges[upper] = between.edges[lower];
  above.edges[lower] = between.edges[upper];

  line_.extend(2);
  Index* const slot = line_.data() + place + 1;
  std::copy_backward(slot, line_.end() - 2, line_.end());
  slot[0] = bottom;
  slot[1] = top;
}

// The first place of either chain that ends at the extremum.
inline std::size_t ChainSweep::place_of(Index extremum) const {
  for (std::size_t place = 0;; place += search_lanes) {
    const auto chains = simd::load<search_lanes>(line_.begin() + place);
    const unsigned found = lane_bits((chains | 1) == extremum);
    if (found != 0) return place + std::countr_zero(found);
  }
}

inline void ChainSweep::end(Index extremum) {
  const std::size_t place = place_of(extremum);
  Index* const slot = line_.data() + place;
  if ((slot[1] | 1) != extremum) {
    is_sound_ = false;
    return;
  }
  const Point at = chains_.extrema[extremum];
  Gap& below = gaps_[slot[-1]];
  Gap& between = gaps_[slot[0]];
  Gap& above = gaps_[slot[1]];
  if (between.is_inside) {
    fill(between, at);
    fronts_.close(between.front, *between.edges[lower].right);
  } else {
    check(between, at);
  }

  if (below.is_inside) {
    fill(below, at);
    fill(above, at);
    fronts_.join(below.front, above.front, *between.edges[lower].right);
    below.front.is_border[upper] = above.front.is_border[upper];
  } else {
    if (is_bounded(place - 1)) {
      check(below, at);
      check_vertex(below, upper);
    }
    if (is_bounded(place + 1)) {
      check(above, at);
      check_vertex(above, lower);
    }
  }
  below.edges[upper] = above.edges[upper];
  std::copy(slot + 2, line_.end(), slot);
  line_.resize(line_.size() - 2);
}

bool ChainSweep::run(std::span<const Point> points, std::span<const Index> contour_ends,
                     WindingRule rule, Corners& corners) {
  if (!chains_.build(points, contour_ends)) return false;
  const auto count = static_cast<Index>(chains_.extrema.size());
  // Where several are in one place, the ends go first.
  events_.resize(count);
  for (Index k = 0; k < count / 2; ++k) {
    events_[k] = 2 * k + 1;
    events_[count / 2 + k] = 2 * k;
  }
  sort_.sort(events_, chains_.extrema, chains_.box);

  rule_ = rule;
  is_sound_ = true;
  fronts_.reset(2 * (points.size() + count), corners);
  gaps_.clear();
  gaps_.resize(count + 1);
  gaps_[count] = {};
  line_.clear(std::min<std::size_t>(count, max_line) + 2 + search_lanes);
  line_.push_back(count);
  for (const Index extremum : events_) {
    extremum % 2 == 0 ? start(extremum) : end(extremum);
    if (!is_sound_ || !fronts_.is_sound() || line_.size() > max_line) return false;
  }
  corners.resize(fronts_.corners_end() - corners.data());
  return true;
}

}  // namespace glung::triangulate
