#include "tess/sweep_line.hpp"

namespace glung::tess {
namespace {

// How many steps a search takes along the list, or along a lane, before it leaves a shortcut.
constexpr Index list_stride = 5;
constexpr Index lane_stride = 4;

}  // namespace

Slot SweepLine::find(Point point) {
  const auto passes_below = [&](Slot slot) { return side(edges_[slot].ends, point) > 0; };
  Index overhead = 0;  // where the search left the lane above
  Index at = lanes_;
  for (Index lane = lanes_; lane > 0; --lane) {
    for (Index steps = 1;; ++steps) {
      const Index next = shortcuts_[at].next;
      if (next == 0 || !passes_below(shortcuts_[next].slot)) break;
      at = next;
      if (steps % lane_stride == 0 && lane < max_lanes) {
        overhead = add_shortcut(overhead, lane + 1, shortcuts_[at].slot, at);
        shortcuts_[at].up = overhead;
      }
    }
    overhead = at;
    at = shortcuts_[at].down;
  }

  // The rest of the way is along the list itself.
  const bool skipped = overhead != 0;
  Slot slot = edges_[skipped ? shortcuts_[overhead].slot : bottom].above;
  for (Index steps = 1; passes_below(slot); slot = edges_[slot].above, ++steps) {
    if (steps % list_stride == 0) {
      overhead = add_shortcut(overhead, 1, slot, 0);
      edges_[slot].shortcut = overhead;
    }
  }
  return skipped ? lowest_within_rounding(slot, point) : slot;
}

// Where edges pass within rounding of the point, side() need not change sign just once along the
// list. Mesa searches from the bottom and stops at the first change, which a shortcut may have
// jumped over. So this looks back, until an edge is clearly below the point.
Slot SweepLine::lowest_within_rounding(Slot found, Point point) {
  for (Slot slot = edges_[found].below; slot != bottom; slot = edges_[slot].below) {
    const auto [left, right] = edges_[slot].ends;
    const double clearance = side(left, point, right);
    if (clearance > 1e-13 * (std::abs(left.y()) + std::abs(right.y())) * (right.x() - left.x()))
      break;
    if (clearance <= 0) found = slot;
  }
  return found;
}

// Adds a node for the slot to a lane, behind the node `after`. If that is 0, the lane is new.
Index SweepLine::add_shortcut(Index after, Index lane, Slot slot, Index down) {
  if (after == 0) {
    if (shortcuts_.empty()) shortcuts_.resize(max_lanes + 1);
    after = lanes_ = lane;
    shortcuts_[lane] = {bottom, 0, 0, 0, lane - 1};
  }
  const auto node = static_cast<Index>(shortcuts_.size());
  const Index next = shortcuts_[after].next;
  shortcuts_.push_back({slot, next, after, 0, down});
  shortcuts_[next].previous = shortcuts_[after].next = node;
  return node;
}

void SweepLine::remove_shortcuts(Index lowest) {
  for (Index node = lowest; node != 0; node = shortcuts_[node].up) {
    const Shortcut shortcut = shortcuts_[node];
    shortcuts_[shortcut.previous].next = shortcut.next;
    shortcuts_[shortcut.next].previous = shortcut.previous;
  }
}

}  // namespace glung::tess
