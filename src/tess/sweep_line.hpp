// The edges that the sweep line meets, from bottom to top.
#pragma once

#include "base/buffer.hpp"
#include "base/invariant.hpp"
#include "tess/geometry.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// The number of an edge on the sweep line. It also names the gap directly below that edge.
using Slot = Index;

// An edge on the sweep line, with the gap between it and the edge below.
struct ActiveEdge {
  Segment ends;
  HalfEdge leftward;
  Slot above, below;
  int winding;       // in the gap
  Index shortcut;    // its lowest node in the search index, or 0
  bool provisional;  // a diagonal that keeps a vertex connected until a better one is found
  bool unchecked;    // an edge of the gap has changed, so the two may now cross or touch

  [[nodiscard]] HalfEdge rightward() const { return twin(leftward); }
};

// A linked list, since most steps of the sweep only look at an edge's neighbours. Searches that
// take long build a skip list over it (Pugh, 1990) as they go: lanes of shortcuts, each lane
// sparser than the one below. So a polygon that needs few searches pays nothing for it.
class SweepLine {
 public:
  static constexpr Slot outside = 0;  // beyond both sentinels
  static constexpr Slot bottom = 1;   // the lower sentinel

  void clear(std::size_t expected_edges) {
    edges_.assign(1, ActiveEdge{});
    edges_.reserve(expected_edges);
    shortcuts_.clear();
    free_slot_ = outside;
    lanes_ = 0;
  }

  void release() {
    edges_.release();
    shortcuts_.release();
  }

  ActiveEdge& operator[](Slot slot) { return edges_[slot]; }

  Slot insert_above(Slot below, HalfEdge leftward, const Segment& ends) {
    Slot slot = free_slot_;
    if (slot == outside) {
      slot = static_cast<Slot>(edges_.size());
      edges_.extend(1);
    } else {
      free_slot_ = edges_[slot].above;
    }
    const Slot above = edges_[below].above;
    // In steps, because GCC would build a whole ActiveEdge on the stack, and stall in copying it.
    ActiveEdge& edge = edges_[slot];
    edge.ends = ends;
    edge.leftward = leftward;
    edge.above = above;
    edge.below = below;
    edge.winding = 0;
    edge.shortcut = 0;
    edge.provisional = edge.unchecked = false;
    edges_[above].below = edges_[below].above = slot;
    return slot;
  }

  void remove(Slot slot) {
    GLU_NG_ASSERT(slot != outside);
    ActiveEdge& edge = edges_[slot];
    edges_[edge.above].below = edge.below;
    edges_[edge.below].above = edge.above;
    edge.above = free_slot_;
    free_slot_ = slot;
    if (edge.shortcut != 0) remove_shortcuts(edge.shortcut);
  }

  // The lowest edge that passes above or through the point.
  Slot find(Point point);

 private:
  struct Shortcut {
    Slot slot;
    Index next, previous;  // in its lane
    Index up, down;        // the same edge in other lanes
  };

  // Nodes 1 to max_lanes start the lanes, at the lower sentinel.
  static constexpr Index max_lanes = 14;

  Index add_shortcut(Index after, Index lane, Slot slot, Index down);
  void remove_shortcuts(Index lowest);
  Slot lowest_within_rounding(Slot found, Point point);

  Buffer<ActiveEdge, small_polygon> edges_;
  Buffer<Shortcut, max_lanes + 10> shortcuts_;
  Slot free_slot_ = outside;  // chained through `above`
  Index lanes_ = 0;
};

}  // namespace glung::tess
