#include "tess/sweep.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/invariant.hpp"

namespace glung::tess {
namespace {

// From this many edges at one vertex, sorting them beats inserting each by a search.
constexpr std::size_t many_edges = 256;
// The same, once the order no longer has to be Mesa's.
constexpr std::size_t several_edges = 8;

// Patience is counted in half-edges that a merge renames. Fusing an edge takes as long as this
// many.
constexpr std::int64_t cost_of_fusing = 32;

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
  splits_left_ = std::uint64_t{4} * points * points + 1000;  // more than straight edges can need
  close_crossings_left_ = 4 * points + 500'000;
  patience_ = cost_of_fusing * static_cast<std::int64_t>((1U << 21) + points);
  point_count_ = points;
  box_ = box;
  closeness_ = 1e-14 * (box.reach().x() + box.reach().y());

  mesh_.add_contours(contour_ends, merges_);
  GLU_NG_ASSERT(mesh_.is_consistent());
  next_point_ = order_.sort(mesh_, contour_ends, box).data();
  line_.clear(points * 3 / 4);
  Slot sentinel = SweepLine::outside;
  for (const HalfEdge half : {Mesh::lower_sentinel, Mesh::upper_sentinel}) {
    mesh_.slot(half) = sentinel = line_.insert_above(sentinel, half, ends_of(half));
  }

  while (take_event()) {
    if (!pass_through()) visit();
  }
  if (made_repairs_) drop_slivers();
  if (has_inside_sentinel()) throw Tangled{};
  GLU_NG_ASSERT(mesh_.is_consistent());
  GLU_NG_ASSERT(mesh_.vertex_count() == point_count_ + crossings_.size());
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
  } while (mesh_.outgoing(event_) == absent);
  here_ = mesh_.point(event_);
  GLU_NG_ASSERT(event_ >= Mesh::first_point && precedes(here_, mesh_.point(*next_point_)));
  while (mesh_.point(*next_point_) == here_ ||
         (!waiting_crossings_.empty() && waiting_crossings_[0].point == here_))
    [[unlikely]] {
      const HalfEdge absorbed = mesh_.outgoing(pop_vertex());
      if (absorbed != absent) merge(mesh_.outgoing(event_), absorbed);
    }
  return true;
}

// Joins two vertices in one place, and notes that for the combine callback.
void Sweep::merge(HalfEdge kept, HalfEdge absorbed) {
  if (std::min(mesh_.origin(kept), mesh_.origin(absorbed)) < Mesh::first_point) throw Tangled{};
  merges_.push_back({mesh_.origin(kept) - Mesh::first_point,
                     mesh_.origin(absorbed) - Mesh::first_point,
                     static_cast<Index>(crossings_.size())});
  patience_ -= mesh_.join(kept, absorbed);
  made_repairs_ = true;
}

// Checks the gaps beside the event's right edges, which are `highest` to `lowest`, under `upper`.
// Nearly always the vertex is between its neighbours, no edge meets them and no other gap is
// waiting, and one quick test shows that check_gaps() would find nothing to do.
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

// Most vertices have one edge on each side, and the right one can simply take over the left one's
// slot. The regions above and below go on, and get their winding numbers at a later event. Returns
// false, having done nothing, for any other vertex.
inline bool Sweep::pass_through() {
  const HalfEdge first = mesh_.outgoing(event_);
  const HalfEdge second = mesh_.anticlockwise(first);
  const Slot first_slot = mesh_.slot(first);
  const Slot second_slot = mesh_.slot(second);
  if ((first_slot == 0) == (second_slot == 0) || mesh_.clockwise(first) != second) return false;
  const Slot slot = first_slot | second_slot;
  ActiveEdge& edge = line_[slot];
  const ActiveEdge& upper = line_[edge.above];
  const ActiveEdge& lower = line_[edge.below];
  if (upper.provisional || lower.provisional || side(lower.ends, here_) <= 0) return false;

  GLU_NG_ASSERT(edge.leftward == first || edge.leftward == second);
  const HalfEdge rightward = edge.leftward == first ? second : first;
  mesh_.slot(edge.leftward) = SweepLine::outside;
  mesh_.slot(rightward) = slot;
  edge.leftward = twin(rightward);
  edge.ends = {here_, mesh_.point(mesh_.destination(rightward))};
  edge.winding = upper.winding - mesh_.winding(rightward);
  edge.provisional = false;
  check_right_edges(edge.above, slot, slot);
  return true;
}

// The general event: takes its left edges off the sweep line, and puts its right edges on.
void Sweep::visit() {
  const HalfEdge outgoing = mesh_.outgoing(event_);
  HalfEdge half = outgoing;
  while (mesh_.slot(half) == SweepLine::outside) {
    half = mesh_.anticlockwise(half);
    if (half == outgoing) return visit_start();
  }
  if (line_[mesh_.slot(half)].leftward != half) throw Tangled{};

  const Slot upper = edge_over_left_edges(mesh_.slot(half));
  const HalfEdge top_left = line_[below(upper)].leftward;
  const HalfEdge bottom_left = close_left_edges(below(upper));
  if (mesh_.anticlockwise(bottom_left) == top_left) {
    visit_end(upper, top_left, bottom_left);
  } else {
    open_right_edges(upper, mesh_.anticlockwise(bottom_left), top_left, top_left);
  }
}

// A vertex with no edge on its left gets one, unless it lies outside the polygon, and is then
// visited like any other. If it lies on an edge, that is split there. Otherwise a diagonal joins it
// to the later of the left ends of the edges above and below.
void Sweep::visit_start() {
  const Slot upper = line_.find(here_);
  const Slot lower = below(upper);
  const HalfEdge outgoing = mesh_.outgoing(event_);
  if (side(line_[upper].ends, here_) == 0) {
    const HalfEdge rest = split(upper, line_[upper].rightward(), here_);
    if (line_[upper].provisional) mesh_.drop(rest);
    line_[upper].provisional = false;
    mesh_.join(outgoing, line_[upper].leftward);
    return visit();
  }

  const Slot nearer = precedes(line_[lower].ends.left, line_[upper].ends.left) ? upper : lower;
  if (!line_[nearer].provisional && !is_inside(rule_, line_[upper].winding)) {
    return open_right_edges(upper, outgoing, outgoing, absent);
  }
  const HalfEdge leftward =
      nearer == upper ? mesh_.connect(mesh_.clockwise(outgoing), mesh_.next(line_[upper].leftward))
                      : twin(mesh_.connect(line_[lower].rightward(), outgoing));
  if (line_[nearer].provisional) {
    replace_provisional(nearer, leftward);
  } else {
    const Slot slot = insert(upper, leftward);
    line_[slot].winding = line_[above(slot)].winding;
    made_repairs_ |= above(slot) != upper;
  }
  visit();
}

// A vertex with no edge on its right gets one, so that the gaps beside it stay monotone. It goes to
// the earlier of the right ends of the edges above and below. It is provisional, since a vertex
// that is still to come may lie in its way, and then becomes its end instead.
void Sweep::visit_end(Slot upper, HalfEdge top_left, HalfEdge bottom_left) {
  // After the last vertex of a sweep that went smoothly, there is nothing to keep monotone.
  if (*next_point_ == VertexOrder::end_mark && waiting_crossings_.empty() && !made_repairs_) return;
  const Slot lower = below(upper);
  if (!is_clear(line_[upper], line_[lower]) && left_end(upper) != left_end(lower) &&
      mend_crossing(upper)) {
    throw Tangled{};
  }

  // Rounding can have made either neighbour pass through the vertex.
  const bool upper_ends_here = line_[upper].ends.right == here_;
  const bool lower_ends_here = line_[lower].ends.right == here_;
  if (upper_ends_here) {
    mesh_.join(mesh_.clockwise(top_left), line_[upper].leftward);
    upper = edge_over_left_edges(upper);
    top_left = line_[below(upper)].leftward;
    close_left_edges(below(upper));
    if (below(upper) != lower) throw Tangled{};
  }
  if (lower_ends_here) {
    mesh_.join(bottom_left, mesh_.clockwise(line_[lower].leftward));
    bottom_left = close_left_edges(lower);
  }
  if (upper_ends_here || lower_ends_here) {
    made_repairs_ = true;
    return open_right_edges(upper, mesh_.anticlockwise(bottom_left), top_left, top_left);
  }

  const HalfEdge target = precedes(line_[lower].ends.right, line_[upper].ends.right)
                              ? mesh_.clockwise(line_[lower].leftward)
                              : line_[upper].leftward;
  const HalfEdge rightward = mesh_.connect(bottom_left, target);
  const HalfEdge following = mesh_.anticlockwise(rightward);
  const Slot lowest = insert_right_edges(upper, rightward, following, following);
  line_[mesh_.slot(rightward)].provisional = true;
  check_right_edges(upper, below(upper), lowest);
}

// Returns the lowest edge that passes above the event. A provisional edge there is first made to
// end at the event, and so counts as a left edge.
Slot Sweep::edge_over_left_edges(Slot left_edge) {
  Slot upper = above(left_edge);
  while (right_end(upper) == event_) upper = above(upper);
  if (!line_[upper].provisional) return upper;
  replace_provisional(upper, mesh_.connect(mesh_.clockwise(line_[below(upper)].leftward),
                                           mesh_.next(line_[upper].leftward)));
  return above(upper);
}

// Takes the vertex's left edges off the sweep line, and returns the lowest. Provisional edges just
// below are made to end at the vertex too.
HalfEdge Sweep::close_left_edges(Slot top) {
  for (Slot slot = top;;) {
    const HalfEdge half = line_[slot].leftward;
    const Slot lower = below(slot);
    const bool ends_here = right_end(lower) == event_;
    const bool is_last = !ends_here && !line_[lower].provisional;
    if (!is_last) {
      if (!ends_here) replace_provisional(lower, mesh_.connect(half, line_[lower].rightward()));
      if (mesh_.anticlockwise(half) != line_[lower].leftward) {
        mesh_.move_anticlockwise_of(half, line_[lower].leftward);
      }
    }
    close_region(half, line_[slot].winding);
    remove(slot);
    if (is_last) return half;
    slot = lower;
  }
}

void Sweep::open_right_edges(Slot upper, HalfEdge first, HalfEdge end, HalfEdge top_left) {
  const Slot lowest = insert_right_edges(upper, first, end, top_left);
  check_right_edges(upper, below(upper), lowest);
}

// Puts the half-edges anticlockwise from `first` up to `end` on the sweep line, and makes the mesh
// agree with the order that they take there. Returns the lowest edge that starts at the vertex. If
// anything was amiss, the gap under `upper` is marked as unchecked.
Slot Sweep::insert_right_edges(Slot upper, HalfEdge first, HalfEdge end, HalfEdge top_left) {
  std::size_t count = 0;
  HalfEdge half = first;
  do {
    if (mesh_.slot(half) != SweepLine::outside) throw Tangled{};
    half = mesh_.anticlockwise(half);
    ++count;
  } while (half != end);
  if (count < (is_impatient() ? several_edges : many_edges)) [[likely]] {
    for (half = first; count-- > 0; half = mesh_.anticlockwise(half)) insert(upper, twin(half));
  } else {
    insert_many(upper, first, count);
  }

  // From the top, each edge gets its place round the vertex and its gap's winding number. One that
  // runs along the edge above it is fused with that, as far as the shorter goes.
  HalfEdge previous =
      top_left == absent ? mesh_.anticlockwise(line_[below(upper)].rightward()) : top_left;
  const Vertex vertex = mesh_.origin(previous);
  Slot higher = upper;
  for (Slot slot = below(upper); left_end(slot) == vertex; slot = below(slot)) {
    const HalfEdge rightward = line_[slot].rightward();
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

// Inserts from bottom to top, so that no search is long.
//
// Edges of one slope lie on top of each other. In Mesa's order, which is the one they come in, they
// may all be split at the end of the shortest, and their remains again at the next vertex, and so
// on. With the longest on top, each is split just once.
void Sweep::insert_many(Slot upper, HalfEdge first, std::size_t count) {
  std::vector<std::tuple<double, double, HalfEdge>> by_slope;
  by_slope.reserve(count);
  for (HalfEdge half = first; by_slope.size() < count; half = mesh_.anticlockwise(half)) {
    const Point step = mesh_.point(mesh_.destination(half)) - mesh_.point(mesh_.origin(half));
    const double size = std::abs(step.x()) + std::abs(step.y());
    const double among_equals = is_impatient() ? size : static_cast<double>(by_slope.size());
    by_slope.emplace_back(size > 0 ? step.y() / size : 0, among_equals, half);
  }
  std::sort(by_slope.begin(), by_slope.end());
  for (const auto& [slope, among_equals, half] : by_slope) insert(upper, twin(half));
  patience_ -= cost_of_fusing * static_cast<std::int64_t>(count);
}

// Puts an edge directly above the highest one below `upper` that belongs under it.
GLU_NG_INLINE Slot Sweep::insert(Slot upper, HalfEdge leftward) {
  const Segment ends = ends_of(leftward);
  Slot lower = below(upper);
  while (lower != SweepLine::bottom && !belongs_under(line_[lower], leftward, ends)) {
    lower = below(lower);
    if (lower == SweepLine::outside) throw Tangled{};
  }
  return mesh_.slot(leftward) = line_.insert_above(lower, leftward, ends);
}

// Compares an active edge with a new one where the sweep line stands. If both start at the event,
// their right ends decide.
inline bool Sweep::belongs_under(const ActiveEdge& edge, HalfEdge leftward,
                                 const Segment& ends) const {
  const bool starts_here = mesh_.destination(edge.leftward) == event_;
  if (mesh_.destination(leftward) == event_) {
    return starts_here ? right_ends_clash(edge.ends, ends) : side(edge.ends, here_) >= 0;
  }
  if (starts_here) return side(ends, here_) <= 0;
  return height(edge.ends.left, here_, edge.ends.right) >= height(ends.left, here_, ends.right);
}

void Sweep::replace_provisional(Slot slot, HalfEdge leftward) {
  ActiveEdge& edge = line_[slot];
  GLU_NG_ASSERT(edge.provisional && mesh_.winding(edge.leftward) == 0);
  mesh_.slot(edge.leftward) = SweepLine::outside;
  mesh_.drop(edge.leftward);
  mesh_.slot(leftward) = slot;
  edge.leftward = leftward;
  edge.ends = ends_of(leftward);
  edge.provisional = false;
}

// Whether rounding has put a sentinel's end on a region that is to be drawn. There is no vertex
// that the caller could be given for it.
bool Sweep::has_inside_sentinel() {
  for (HalfEdge first = Mesh::lower_sentinel; first <= twin(Mesh::upper_sentinel); ++first) {
    HalfEdge half = first;
    do {
      const int winding = mesh_.loop_of(half).winding;
      if (winding != 0 && is_inside(rule_, winding)) return true;
      half = mesh_.clockwise(half);
    } while (half != first);
  }
  return false;
}

// Repairs can leave two edges with the same ends behind the sweep line. Each such pair becomes one.
void Sweep::drop_slivers() {
  for (LoopId id = mesh_.first_loop(); id != Mesh::no_loop;) {
    const HalfEdge half = mesh_.loop(id).anchor;
    const HalfEdge other = mesh_.next(half);
    id = mesh_.loop(id).later;
    if (mesh_.next(other) != half || mesh_.slot(half) != SweepLine::outside) continue;
    const bool joins_following = mesh_.loop_id(twin(half)) == id;
    mesh_.add_winding(other, -mesh_.winding(half));
    mesh_.drop(half);
    if (joins_following) id = mesh_.loop_id(other);
  }
}

}  // namespace glung::tess
