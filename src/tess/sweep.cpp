#include "tess/sweep.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace glung::tess {
namespace {

// From this many edges at one vertex, sorting them beats inserting each by a search.
constexpr std::size_t many_edges = 256;

}  // namespace

void Sweep::run(std::span<const Index> contour_ends, WindingRule rule, const Box& box,
                FindCrossing find_crossing) {
  find_crossing_ = find_crossing;
  rule_ = rule;
  largest_bend_ = 0;
  made_repairs_ = false;
  waiting_crossings_.clear();
  crossings_.clear();
  merges_.clear();
  const std::size_t points = mesh_.vertex_count();
  cuts_left_ = std::uint64_t{4} * points * points + 1000;  // more than straight edges can need
  creeps_left_ = 4 * points + 500'000;
  point_count_ = points;
  box_ = box;
  creep_ = 1e-14 * (box.reach().x() + box.reach().y());

  mesh_.add_contours(contour_ends, merges_);
  next_point_ = order_.sort(mesh_, contour_ends, box).data();
  line_.clear(points * 3 / 4);
  Slot fence = SweepLine::outside;
  for (const Dart dart : {Mesh::lower_fence, Mesh::upper_fence}) {
    mesh_.slot(dart) = fence = line_.insert_above(fence, dart, ends_of(dart));
  }

  while (take_event()) {
    if (!pass_through()) visit();
  }
  if (made_repairs_) drop_slivers();
  if (has_inside_fence()) throw Derailed{};
}

void Sweep::release() {
  line_.release();
  order_.release();
  waiting_crossings_.release();
}

// Crossings go before points in the same place.
inline bool Sweep::is_crossing_next() const {
  return !waiting_crossings_.empty() &&
         precedes(waiting_crossings_[0].point, mesh_.point(*next_point_));
}

inline Vertex Sweep::pop_vertex() {
  if (!is_crossing_next()) return *next_point_++;
  const Vertex vertex = waiting_crossings_[0].vertex;
  std::pop_heap(waiting_crossings_.begin(), waiting_crossings_.end());
  waiting_crossings_.pop_back();
  return vertex;
}

// Moves on to the next vertex that a repair has not merged away, and merges into it all others in
// its place. Returns false at the end.
inline bool Sweep::take_event() {
  do {
    event_ = pop_vertex();
    if (event_ == VertexOrder::end_mark) return false;
  } while (mesh_.lead(event_) == absent);
  here_ = mesh_.point(event_);
  while (mesh_.point(*next_point_) == here_ ||
         (!waiting_crossings_.empty() && waiting_crossings_[0].point == here_))
    [[unlikely]] {
      const Dart absorbed = mesh_.lead(pop_vertex());
      if (absorbed != absent) merge(mesh_.lead(event_), absorbed);
    }
  return true;
}

void Sweep::merge(Dart kept, Dart absorbed) {
  if (std::min(mesh_.origin(kept), mesh_.origin(absorbed)) < Mesh::first_point) throw Derailed{};
  merges_.push_back({mesh_.origin(kept) - Mesh::first_point,
                     mesh_.origin(absorbed) - Mesh::first_point,
                     static_cast<Index>(crossings_.size())});
  mesh_.join(kept, absorbed);
  made_repairs_ = true;
}

// Checks the gaps beside the event's right edges, `highest` to `lowest`, under `upper`. Nearly
// always the vertex is between its neighbours, no edge meets them and no other gap is waiting.
GLU_NG_INLINE void Sweep::check_right_edges(Slot upper, Slot highest, Slot lowest) {
  const ActiveEdge& over = line_[upper];
  const ActiveEdge& top = line_[highest];
  const ActiveEdge& bottom = line_[lowest];
  const ActiveEdge& under = line_[bottom.below];
  if (!is_clear(over, top) || !is_clear(bottom, under) || side(over.ends, here_) >= 0 ||
      side(under.ends, here_) <= 0 || over.unchecked || top.unchecked || bottom.unchecked ||
      under.unchecked || line_[over.above].unchecked) [[unlikely]] {
    check_gaps(mark_unchecked(upper, lowest));
  }
}

// Most vertices have one edge on each side, and the right one can take over the left one's slot.
// The loop below goes on, so it need not be settled yet. Returns false, having done nothing, for
// any other vertex.
inline bool Sweep::pass_through() {
  const Dart first = mesh_.lead(event_);
  const Dart second = mesh_.anticlockwise(first);
  const Slot first_slot = mesh_.slot(first);
  const Slot second_slot = mesh_.slot(second);
  if ((first_slot == 0) == (second_slot == 0) || mesh_.clockwise(first) != second) return false;
  const Slot slot = first_slot | second_slot;
  ActiveEdge& edge = line_[slot];
  const ActiveEdge& upper = line_[edge.above];
  const ActiveEdge& lower = line_[edge.below];
  if (upper.provisional || lower.provisional || side(lower.ends, here_) <= 0) return false;

  const Dart rightward = first ^ second ^ edge.leftward;
  mesh_.slot(edge.leftward) = SweepLine::outside;
  mesh_.slot(rightward) = slot;
  edge.leftward = reverse(rightward);
  edge.ends = {here_, mesh_.point(mesh_.head(rightward))};
  edge.winding = upper.winding - mesh_.winding(rightward);
  edge.provisional = false;
  check_right_edges(edge.above, slot, slot);
  return true;
}

void Sweep::visit() {
  const Dart lead = mesh_.lead(event_);
  Dart dart = lead;
  while (mesh_.slot(dart) == SweepLine::outside) {
    dart = mesh_.anticlockwise(dart);
    if (dart == lead) return visit_start();
  }
  if (line_[mesh_.slot(dart)].leftward != dart) throw Derailed{};

  const Slot upper = edge_over_left_edges(mesh_.slot(dart));
  const Dart top_left = line_[below(upper)].leftward;
  const Dart bottom_left = close_left_edges(below(upper));
  if (mesh_.anticlockwise(bottom_left) == top_left) {
    visit_end(upper, top_left, bottom_left);
  } else {
    open_right_edges(upper, mesh_.anticlockwise(bottom_left), top_left, top_left);
  }
}

// A vertex with no edge on its left gets one, unless it lies outside the polygon.
void Sweep::visit_start() {
  const Slot upper = line_.find(here_);
  const Slot lower = below(upper);
  const Dart lead = mesh_.lead(event_);
  if (side(line_[upper].ends, here_) == 0) {
    const Dart rest = cut(upper, line_[upper].rightward(), here_);
    if (line_[upper].provisional) mesh_.drop(rest);
    line_[upper].provisional = false;
    mesh_.join(lead, line_[upper].leftward);
    return visit();
  }

  const Slot nearer = precedes(line_[lower].ends.left, line_[upper].ends.left) ? upper : lower;
  if (!line_[nearer].provisional && !is_inside(rule_, line_[upper].winding)) {
    return open_right_edges(upper, lead, lead, absent);
  }
  const Dart leftward = nearer == upper
                            ? mesh_.link(mesh_.clockwise(lead), mesh_.next(line_[upper].leftward))
                            : reverse(mesh_.link(line_[lower].rightward(), lead));
  if (line_[nearer].provisional) {
    replace_provisional(nearer, leftward);
  } else {
    const Slot slot = insert(upper, leftward);
    line_[slot].winding = line_[above(slot)].winding;
    made_repairs_ |= above(slot) != upper;
  }
  visit();
}

// A vertex with no edge on its right gets one, so that the gaps beside it stay monotone.
void Sweep::visit_end(Slot upper, Dart top_left, Dart bottom_left) {
  // After the last vertex of a sweep that went smoothly, there is nothing to keep monotone.
  if (*next_point_ == VertexOrder::end_mark && waiting_crossings_.empty() && !made_repairs_) return;
  const Slot lower = below(upper);
  if (!is_clear(line_[upper], line_[lower]) && left_end(upper) != left_end(lower) &&
      mend_crossing(upper)) {
    throw Derailed{};
  }

  // Rounding can have made either neighbour pass through the vertex.
  const bool upper_ends_here = line_[upper].ends.right == here_;
  const bool lower_ends_here = line_[lower].ends.right == here_;
  if (upper_ends_here) {
    mesh_.join(mesh_.clockwise(top_left), line_[upper].leftward);
    upper = edge_over_left_edges(upper);
    top_left = line_[below(upper)].leftward;
    close_left_edges(below(upper));
    if (below(upper) != lower) throw Derailed{};
  }
  if (lower_ends_here) {
    mesh_.join(bottom_left, mesh_.clockwise(line_[lower].leftward));
    bottom_left = close_left_edges(lower);
  }
  if (upper_ends_here || lower_ends_here) {
    made_repairs_ = true;
    return open_right_edges(upper, mesh_.anticlockwise(bottom_left), top_left, top_left);
  }

  const Dart target = precedes(line_[lower].ends.right, line_[upper].ends.right)
                          ? mesh_.clockwise(line_[lower].leftward)
                          : line_[upper].leftward;
  const Dart rightward = mesh_.link(bottom_left, target);
  const Dart following = mesh_.anticlockwise(rightward);
  const Slot lowest = insert_right_edges(upper, rightward, following, following);
  line_[mesh_.slot(rightward)].provisional = true;
  check_right_edges(upper, below(upper), lowest);
}

// A provisional edge just above the vertex is made to end there, and so counts as a left edge.
Slot Sweep::edge_over_left_edges(Slot left_edge) {
  Slot upper = above(left_edge);
  while (right_end(upper) == event_) upper = above(upper);
  if (!line_[upper].provisional) return upper;
  replace_provisional(upper, mesh_.link(mesh_.clockwise(line_[below(upper)].leftward),
                                        mesh_.next(line_[upper].leftward)));
  return above(upper);
}

// Takes the vertex's left edges off the sweep line, and returns the lowest. Provisional edges just
// below are made to end at the vertex too.
Dart Sweep::close_left_edges(Slot top) {
  for (Slot slot = top;;) {
    const Dart dart = line_[slot].leftward;
    const Slot lower = below(slot);
    const bool ends_here = right_end(lower) == event_;
    const bool is_last = !ends_here && !line_[lower].provisional;
    if (!is_last) {
      if (!ends_here) replace_provisional(lower, mesh_.link(dart, line_[lower].rightward()));
      if (mesh_.anticlockwise(dart) != line_[lower].leftward) {
        mesh_.move_anticlockwise_of(dart, line_[lower].leftward);
      }
    }
    settle(dart, line_[slot].winding);
    remove(slot);
    if (is_last) return dart;
    slot = lower;
  }
}

void Sweep::open_right_edges(Slot upper, Dart first, Dart end, Dart top_left) {
  const Slot lowest = insert_right_edges(upper, first, end, top_left);
  check_right_edges(upper, below(upper), lowest);
}

// Puts the darts anticlockwise from `first` up to `end` on the sweep line, and makes the mesh agree
// with the order that they take there. Returns the lowest edge that starts at the vertex. If
// anything was amiss, the gap under `upper` is marked as unchecked.
Slot Sweep::insert_right_edges(Slot upper, Dart first, Dart end, Dart top_left) {
  std::size_t count = 0;
  Dart dart = first;
  do {
    if (mesh_.slot(dart) != SweepLine::outside) throw Derailed{};
    dart = mesh_.anticlockwise(dart);
    ++count;
  } while (dart != end);
  if (count < many_edges) [[likely]] {
    for (dart = first; count-- > 0; dart = mesh_.anticlockwise(dart)) insert(upper, reverse(dart));
  } else {
    insert_many(upper, first, count);
  }

  Dart previous =
      top_left == absent ? mesh_.anticlockwise(line_[below(upper)].rightward()) : top_left;
  const Vertex vertex = mesh_.origin(previous);
  Slot higher = upper;
  for (Slot slot = below(upper); left_end(slot) == vertex; slot = below(slot)) {
    const Dart rightward = line_[slot].rightward();
    if (mesh_.anticlockwise(rightward) != previous) mesh_.move_clockwise_of(previous, rightward);
    line_[slot].winding = line_[higher].winding - mesh_.winding(rightward);
    if (higher != upper && right_ends_clash(line_[higher].ends, line_[slot].ends)) {
      mend_right_ends(higher);
      fuse(higher, previous);
      line_[upper].unchecked = true;
    }
    higher = slot;
    previous = rightward;
  }
  line_[upper].unchecked |= higher == upper;
  return higher;
}

// Inserts from bottom to top, so that no search is long. Edges of one slope keep their order.
void Sweep::insert_many(Slot upper, Dart first, std::size_t count) {
  std::vector<std::tuple<double, std::size_t, Dart>> by_slope;
  by_slope.reserve(count);
  for (Dart dart = first; by_slope.size() < count; dart = mesh_.anticlockwise(dart)) {
    const Point step = mesh_.point(mesh_.head(dart)) - mesh_.point(mesh_.origin(dart));
    const double size = std::abs(step.x()) + std::abs(step.y());
    by_slope.emplace_back(size > 0 ? step.y() / size : 0, by_slope.size(), dart);
  }
  std::sort(by_slope.begin(), by_slope.end());
  for (const auto& [slope, place, dart] : by_slope) insert(upper, reverse(dart));
}

// Puts an edge directly above the highest one below `upper` that belongs under it.
GLU_NG_INLINE Slot Sweep::insert(Slot upper, Dart leftward) {
  const Segment ends = ends_of(leftward);
  Slot lower = below(upper);
  while (lower != SweepLine::bottom && !belongs_under(line_[lower], leftward, ends)) {
    lower = below(lower);
    if (lower == SweepLine::outside) throw Derailed{};
  }
  return mesh_.slot(leftward) = line_.insert_above(lower, leftward, ends);
}

inline bool Sweep::belongs_under(const ActiveEdge& edge, Dart leftward, const Segment& ends) const {
  const bool starts_here = mesh_.head(edge.leftward) == event_;
  if (mesh_.head(leftward) == event_) {
    return starts_here ? right_ends_clash(edge.ends, ends) : side(edge.ends, here_) >= 0;
  }
  if (starts_here) return side(ends, here_) <= 0;
  return height(edge.ends.left, here_, edge.ends.right) >= height(ends.left, here_, ends.right);
}

void Sweep::replace_provisional(Slot slot, Dart leftward) {
  ActiveEdge& edge = line_[slot];
  mesh_.slot(edge.leftward) = SweepLine::outside;
  mesh_.drop(edge.leftward);
  mesh_.slot(leftward) = slot;
  edge.leftward = leftward;
  edge.ends = ends_of(leftward);
  edge.provisional = false;
}

// The ends of the fences are no vertices that the caller could be given.
bool Sweep::has_inside_fence() {
  for (Dart first = Mesh::lower_fence; first <= reverse(Mesh::upper_fence); ++first) {
    Dart dart = first;
    do {
      const int winding = mesh_.loop_of(dart).winding;
      if (winding != 0 && is_inside(rule_, winding)) return true;
      dart = mesh_.clockwise(dart);
    } while (dart != first);
  }
  return false;
}

// Repairs can leave loops of two darts behind the sweep line.
void Sweep::drop_slivers() {
  for (LoopId id = mesh_.first_loop(); id != Mesh::no_loop;) {
    const Dart dart = mesh_.loop(id).anchor;
    const Dart other = mesh_.next(dart);
    id = mesh_.loop(id).later;
    if (mesh_.next(other) != dart || mesh_.slot(dart) != SweepLine::outside) continue;
    const bool joins_following = mesh_.loop_id(reverse(dart)) == id;
    mesh_.add_winding(other, -mesh_.winding(dart));
    mesh_.drop(dart);
    if (joins_following) id = mesh_.loop_id(other);
  }
}

}  // namespace glung::tess
