// The order in which Mesa lists its edges. Outlines depend on it, because the edges inside the
// polygon are dropped in this order, and each drop moves a loop's anchor.
//
// The list starts in the order of the edges' numbers. Moves are only noted, and are carried out at
// the end, when the sweep has given its memory back.
#pragma once

#include "base/buffer.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

class EdgeOrder {
 public:
  void clear() { moves_.clear(); }
  void release() { moves_.release(); }

  void move_before(Index place, Index edge) { moves_.push_back({place, edge}); }

  // Visits the edges below `count`, from the one after edge 0 to the one before it.
  template <class Visit>
  void for_each(Index count, Visit visit) const {
    struct Neighbours {
      Index earlier, later;
    };
    Buffer<Neighbours, 2 * small_polygon> ring;
    ring.resize(count);
    for (Index edge = 0; edge < count; ++edge) ring[edge] = {edge - 1, edge + 1};
    const auto connect = [&](Index earlier, Index later) {
      ring[earlier].later = later;
      ring[later].earlier = earlier;
    };
    connect(count - 1, 0);
    for (const auto& [place, edge] : moves_) {
      connect(ring[edge].earlier, ring[edge].later);
      connect(ring[place].earlier, edge);
      connect(edge, place);
    }
    for (Index edge = ring[0].later; edge != 0; edge = ring[edge].later) visit(edge);
  }

 private:
  struct Move {
    Index place, edge;
  };

  Buffer<Move, small_polygon> moves_;
};

}  // namespace glung::tess
