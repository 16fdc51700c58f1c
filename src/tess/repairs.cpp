// The part of the sweep that deals with neighbouring edges that cross, touch or coincide.
//
// Each function here works on the gap between two neighbours on the sweep line. Its argument
// `upper` is the slot of the higher of the two, and the lower is below(upper).
#include <algorithm>

#include "base/invariant.hpp"
#include "tess/crossing_estimate.hpp"
#include "tess/sweep.hpp"

namespace glung::tess {

// Marks the gaps under the edges from `highest` to `lowest`, and returns `lowest`.
Slot Sweep::mark_unchecked(Slot highest, Slot lowest) {
  for (Slot slot = highest; slot != lowest; slot = below(slot)) line_[slot].unchecked = true;
  line_[lowest].unchecked = true;
  return lowest;
}

// Works through the unchecked gaps around this one, always the lowest first, as Mesa does. Mending
// a gap moves its edges, which marks the gaps beside it in turn.
void Sweep::check_gaps(Slot upper) {
  for (;;) {
    while (line_[below(upper)].unchecked) upper = below(upper);
    if (!line_[upper].unchecked) {
      upper = above(upper);
      if (!line_[upper].unchecked) return;
    }
    line_[upper].unchecked = false;
    if (below(upper) == SweepLine::outside || upper == SweepLine::outside) throw Tangled{};
    upper = mend_gap(upper);
  }
}

// Mends the left ends, then a crossing or the right ends, and fuses the two edges if they have
// become the same. Returns the gap to go on from.
inline Slot Sweep::mend_gap(Slot upper) {
  Slot lower = below(upper);
  if (left_end(upper) != left_end(lower) && mend_left_ends(upper)) {
    // A provisional edge here is no longer needed, since its left end has gained a real edge.
    const Slot spare = line_[lower].provisional ? lower : upper;
    if (line_[spare].provisional) {
      const HalfEdge half = line_[spare].leftward;
      if (spare == upper) upper = above(upper);
      remove(spare);
      mesh_.drop(half);
      lower = below(upper);
    }
  }
  if (!is_clear(line_[upper], line_[lower])) {
    const bool one_starts_here = (left_end(upper) == event_) != (left_end(lower) == event_);
    if (one_starts_here && !line_[upper].provisional && !line_[lower].provisional) {
      if (const auto lowest_right_edge = mend_crossing(upper)) return *lowest_right_edge;
    } else {
      mend_right_ends(upper);
    }
  }
  if (right_end(upper) == right_end(lower) && left_end(upper) == left_end(lower)) {
    fuse(upper, line_[upper].leftward);
    return above(lower);
  }
  return upper;
}

// Bends one edge through the other's left end, if that is on the wrong side of it.
inline bool Sweep::mend_left_ends(Slot upper) {
  const Slot lower = below(upper);
  ActiveEdge& top = line_[upper];
  ActiveEdge& bottom = line_[lower];
  if (!left_ends_clash(top.ends, bottom.ends)) [[likely]] {
    return false;
  }
  made_repairs_ = true;
  if (precedes(top.ends.left, bottom.ends.left)) {
    line_[top.above].unchecked = top.unchecked = true;
    const HalfEdge swept = split(upper, top.leftward, bottom.ends.left);
    mesh_.join(bottom.rightward(), swept);
    mesh_.loop_of(swept).winding = top.winding;
  } else {
    top.unchecked = bottom.unchecked = true;
    const HalfEdge swept = split(lower, bottom.leftward, top.ends.left);
    mesh_.join(mesh_.next(top.leftward), bottom.rightward());
    mesh_.loop_of(twin(swept)).winding = top.winding;
  }
  return true;
}

// Makes two edges whose right ends clash share one: the longer is bent through the end of the
// shorter, or else the two ends are in one place and are merged.
void Sweep::mend_right_ends(Slot upper) {
  const Slot lower = below(upper);
  ActiveEdge& top = line_[upper];
  ActiveEdge& bottom = line_[lower];

  if (top.ends.right == bottom.ends.right) {
    if (right_end(upper) == right_end(lower)) return;
    HalfEdge kept = mesh_.clockwise(bottom.leftward);
    HalfEdge absorbed = top.leftward;
    // A merge renames the absorbed vertex in all its half-edges, and Mesa may absorb the larger.
    if (is_impatient() && mesh_.has_fewer_edges(kept, absorbed)) std::swap(kept, absorbed);
    merge(kept, absorbed);
  } else if (precedes(top.ends.right, bottom.ends.right)) {
    top.unchecked = bottom.unchecked = true;
    mesh_.join(top.leftward, split(lower, bottom.rightward(), top.ends.right));
  } else {
    line_[top.above].unchecked = top.unchecked = true;
    split(upper, top.rightward(), bottom.ends.right);
    mesh_.join(mesh_.clockwise(bottom.leftward), top.leftward);
  }
}

// Splits two edges that are not clear of each other where they cross. If rounding forces one of
// them through the event instead, the event has new right edges, and the lowest of those is
// returned.
std::optional<Slot> Sweep::mend_crossing(Slot upper) {
  const Slot lower = below(upper);
  const Segment top = line_[upper].ends;
  const Segment bottom = line_[lower].ends;
  if (std::min(top.left.y(), top.right.y()) > std::max(bottom.left.y(), bottom.right.y())) {
    return std::nullopt;
  }

  // Rounding must not put the crossing behind the sweep line, or beyond either edge.
  Point point = find_crossing_(top, bottom);
  if (precedes(point, here_)) point = here_;
  const Point first_end = precedes(top.right, bottom.right) ? top.right : bottom.right;
  if (precedes(first_end, point)) {
    mend_right_ends(upper);
    return std::nullopt;
  }

  // Nor may the edges, once bent through it, pass on the wrong side of the vertex.
  const bool top_strays = side(top.left, here_, point) >= 0;
  const bool bottom_strays = side(bottom.left, here_, point) <= 0;
  if ((!top_strays || top.left == here_) && (!bottom_strays || bottom.left == here_)) {
    add_crossing(upper, point);
    return std::nullopt;
  }
  if (left_end(lower) == event_) return bend_upper_through_event(upper);
  if (left_end(upper) == event_) return bend_lower_through_event(upper);
  // The vertex has no right edges, and visit_end() joins the cuts to it.
  if (top_strays) {
    line_[above(upper)].unchecked = line_[upper].unchecked = true;
    split(upper, line_[upper].rightward(), here_);
  }
  if (bottom_strays) {
    line_[upper].unchecked = line_[lower].unchecked = true;
    split(lower, line_[lower].rightward(), here_);
  }
  return std::nullopt;
}

// To reach the limit takes gigabytes. So once crossings far outnumber the points, those still to
// come are estimated. A crossing that falls on one of the points needs no new vertex, so there may
// be that many more.
inline void Sweep::check_crossing_limit() const {
  const std::size_t made = crossings_.size();
  if (made == max_crossings ||
      (made == 100'000 + 2 * point_count_ &&
       has_more_crossings(mesh_, here_, box_, max_crossings - made + point_count_))) {
    throw TooManyCrossings{};
  }
}

// Splits both edges at a new vertex, which becomes a later event.
void Sweep::add_crossing(Slot upper, Point point) {
  const Slot lower = below(upper);
  GLU_NG_ASSERT(precedes(here_, point));
  check_crossing_limit();
  if (distance(point, here_) <= closeness_ && close_crossings_left_-- == 0) throw Tangled{};
  std::array sources{right_end(upper), left_end(upper), right_end(lower), left_end(lower)};
  for (Index& source : sources) {
    if (source < Mesh::first_point) throw Tangled{};
    source -= Mesh::first_point;
  }
  crossings_.extend(1)->sources = sources;

  // Even an edge of no winding counts here, since its ends help to place the new vertex.
  for (const Slot slot : {upper, lower}) note_bend(line_[slot].ends, point);
  // split() counts as a repair, but a crossing of two real edges is none.
  const bool is_plain = !made_repairs_ && !line_[upper].provisional && !line_[lower].provisional;
  const Vertex vertex = mesh_.add_vertex(point);
  split(upper, line_[upper].rightward(), point);
  mesh_.join(split(lower, line_[lower].rightward(), point, vertex), line_[upper].leftward);
  made_repairs_ = !is_plain;
  waiting_crossings_.push_back({point, vertex});
  std::push_heap(waiting_crossings_.begin(), waiting_crossings_.end());
  line_[above(upper)].unchecked = line_[upper].unchecked = line_[lower].unchecked = true;
}

// The lower edge starts at the vertex, which gains the two halves of the upper one.
Slot Sweep::bend_upper_through_event(Slot upper) {
  split(upper, line_[upper].rightward(), here_);
  mesh_.join(line_[below(upper)].rightward(), line_[upper].leftward);
  const Slot over = edge_over_left_edges(upper);
  const HalfEdge top_left = line_[below(over)].leftward;
  close_left_edges(below(over));
  return mark_unchecked(over,
                        insert_right_edges(over, mesh_.clockwise(top_left), top_left, top_left));
}

// The upper edge starts at the vertex. It leaves the sweep line, to come back after the right half
// of the lower one.
Slot Sweep::bend_lower_through_event(Slot upper) {
  const Slot lower = below(upper);
  const HalfEdge rightward = line_[upper].rightward();
  const HalfEdge rest = split(lower, line_[lower].rightward(), here_);
  mesh_.join(mesh_.clockwise(rightward), rest);
  Slot over = above(upper);
  while (left_end(over) == event_) over = above(over);
  const HalfEdge top_left = mesh_.anticlockwise(line_[below(over)].rightward());

  close_region(mesh_.clockwise(line_[lower].leftward), line_[upper].winding);
  remove(upper);
  const HalfEdge bottom_left = close_left_edges(lower);
  return mark_unchecked(over, insert_right_edges(over, mesh_.anticlockwise(bottom_left),
                                                 mesh_.anticlockwise(rightward), top_left));
}

// Ends one of an active edge's half-edges at the point, and returns the half-edge that goes on from
// there.
HalfEdge Sweep::split(Slot slot, HalfEdge half, Point point, Vertex middle) {
  if (splits_left_-- == 0 || half / 2 <= Mesh::upper_sentinel / 2) throw Tangled{};
  if (mesh_.half_edge_count() > max_half_edges) throw TooManyCrossings{};
  Segment& ends = line_[slot].ends;
  if (mesh_.winding(half) != 0) note_bend(ends, point);
  (half == line_[slot].leftward ? ends.left : ends.right) = point;
  made_repairs_ |= !line_[slot].provisional;
  return mesh_.split(half, middle);
}

// Two edges with the same ends become the lower one.
void Sweep::fuse(Slot upper, HalfEdge dropped) {
  GLU_NG_ASSERT(dropped / 2 == line_[upper].leftward / 2);
  mesh_.add_winding(line_[below(upper)].leftward, mesh_.winding(line_[upper].leftward));
  remove(upper);
  mesh_.drop(dropped);
  made_repairs_ = true;
}

}  // namespace glung::tess
