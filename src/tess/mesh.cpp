#include "tess/mesh.hpp"

#include <utility>

#include "base/invariant.hpp"

namespace glung::tess {

std::span<Point> Mesh::reset(Index point_count, bool keep_edge_order) {
  const std::size_t expected_edges = 2 * std::size_t{point_count} + 2;
  points_.clear();
  points_.resize(first_point + point_count);
  outgoing_.clear();
  outgoing_.resize(first_point + point_count);
  half_edges_.clear(2 * expected_edges);
  edges_.clear(expected_edges);
  edge_order_.clear();
  loops_.assign(1, {no_loop, no_loop, absent, 0});
  free_edge_ = absent;
  free_loop_ = no_loop;
  keeps_edge_order_ = keep_edge_order;

  constexpr double distant = 4 * max_coordinate;
  half_edges_.add_items(4);
  for (const HalfEdge half : {lower_sentinel, upper_sentinel}) {
    const double y = half == lower_sentinel ? -distant : distant;
    const LoopId loop = add_loop(loops_[no_loop].earlier, half, 0);
    for (const HalfEdge end : {half, twin(half)}) {
      points_[end] = {end == half ? distant : -distant, y};
      outgoing_[end] = end;
      half_edges_.define(end, twin(end), twin(end), loop, end);
    }
  }
  edges_.assign(2, {0, 0});
  return {points_.data() + first_point, point_count};
}

void Mesh::release_edges() {
  outgoing_.release();
  half_edges_.release();
  edges_.release();
  edge_order_.release();
  loops_.release();
}

bool Mesh::is_consistent() const {
  for (HalfEdge half = 0; half < half_edge_count(); ++half) {
    if (!exists(half)) continue;
    const bool is_linked = previous(next(half)) == half && origin(next(half)) == destination(half);
    const bool knows_loop = loop_id(next(half)) == loop_id(half) &&
                            loop_id(loop(loop_id(half)).anchor) == loop_id(half);
    if (!is_linked || !knows_loop || origin(outgoing(origin(half))) != origin(half)) return false;
  }
  return true;
}

void Mesh::add_contours(std::span<const Index> contour_ends, Merges& merges) {
  Index start = 0;
  for (const Index end : contour_ends) {
    if (end - start > 2) {
      add_contour(first_point + start, end - start);
      remove_null_edges(first_point + start, end - start, merges);
    } else {
      for (Index index = start; index < end; ++index) outgoing_[first_point + index] = absent;
    }
    start = end;
  }
}

// Numbers the edges in the order in which Mesa lists them, and directs their even halves as it
// does. For a contour p0 p1 p2 p3 those are p0->p3 (the closing edge), p3->p2, p2->p1 and last
// p0->p1 (the opening edge).
inline void Mesh::add_contour(Vertex first, Index count) {
  const HalfEdge closing = half_edge_count();
  const HalfEdge opening = closing + 2 * (count - 1);
  half_edges_.add_items(2 * count);
  std::fill_n(edges_.extend(count), count, Edge{-1, 0});
  edges_.back().winding = 1;
  const LoopId backward_loop = add_loop(loops_[no_loop].earlier, twin(opening), 0);
  const LoopId forward_loop = add_loop(backward_loop, opening, 0);

  // `half` runs forwards.
  HalfEdge before = twin(closing);
  HalfEdge half = opening;
  const auto add = [&](Vertex from, Vertex to, HalfEdge after) {
    half_edges_.define(half, before, after, forward_loop, from);
    half_edges_.define(twin(half), twin(after), twin(before), backward_loop, to);
    outgoing_[from] = half;
    before = std::exchange(half, after);
  };
  for (Index k = 1; k < count; ++k) add(first + k - 1, first + k, twin(opening - 2 * k));
  add(first + count - 1, first, opening);
  outgoing_[first] = closing;
}

// Merges each point that repeats its neighbour, in the contour that was just added. The points are
// visited in the order of their edges.
inline void Mesh::remove_null_edges(Vertex first, Index count, Merges& merges) {
  HalfEdge half = half_edge_count() - 2 * count;
  Point earlier = point(first);
  for (Vertex vertex = first + count; vertex-- > first; half += 2) {
    if (std::exchange(earlier, point(vertex)) != point(vertex)) [[likely]] {
      continue;
    }
    merges.push_back({destination(half) - first_point, origin(half) - first_point, 0});
    half_edges_.set_value(clockwise(half), destination(half));
    outgoing_[origin(half)] = absent;
    outgoing_[destination(half)] = next(half);
    loop_of(half).anchor = next(half);
    loop_of(twin(half)).anchor = clockwise(half);
    const HalfEdge following = next(half);
    remove_edge(half);
    if (--count == 2) return remove_flat_contour(following);
  }
}

// Removes a contour that is down to two edges.
void Mesh::remove_flat_contour(HalfEdge half) {
  outgoing_[origin(half)] = outgoing_[destination(half)] = absent;
  remove_loop(loop_id(half));
  remove_loop(loop_id(twin(half)));
  remove_edge(next(half));
  remove_edge(half);
}

// Returns the even half of a new edge, which is in no loop yet.
inline HalfEdge Mesh::add_edge(HalfEdge listed_before) {
  HalfEdge half = free_edge_;
  if (half == absent) {
    half = half_edge_count();
    half_edges_.add_items(2);
    edges_.extend(1);
  } else {
    free_edge_ = slot(half);
  }
  edges_[half / 2] = {0, 0};
  if (keeps_edge_order_) edge_order_.move_before(listed_before / 2, half / 2);
  return half;
}

inline void Mesh::remove_edge(HalfEdge half) {
  for (const HalfEdge each : {half, twin(half)}) {
    half_edges_.remove(each);
    half_edges_.set_value(each, absent);
  }
  slot(half) = free_edge_;
  free_edge_ = half & ~HalfEdge{1};
}

inline LoopId Mesh::add_loop(LoopId earlier, HalfEdge anchor, int winding) {
  LoopId id = free_loop_;
  if (id == no_loop) {
    id = static_cast<LoopId>(loops_.size());
    loops_.extend(1);
  } else {
    free_loop_ = loops_[id].later;
  }
  const LoopId later = loops_[earlier].later;
  loops_[id] = {earlier, later, anchor, winding};
  loops_[earlier].later = loops_[later].earlier = id;
  return id;
}

inline void Mesh::remove_loop(LoopId id) {
  Loop& loop = loops_[id];
  loops_[loop.earlier].later = loop.later;
  loops_[loop.later].earlier = loop.earlier;
  loop.later = free_loop_;
  free_loop_ = id;
}

// Exchanges what follows two half-edges, and returns whether that split a loop. If so, the part
// with `a` goes directly before the other, and each is anchored at what now follows its half-edge.
// Otherwise the joined loop has the place, anchor and winding that the loop of `a` had.
inline bool Mesh::rewire(HalfEdge a, HalfEdge b) {
  const LoopId loop_a = loop_id(a);
  const LoopId loop_b = loop_id(b);
  if (loop_a == loop_b) {
    const LoopId spare = free_loop_ == no_loop ? static_cast<LoopId>(loops_.size()) : free_loop_;
    const bool a_changed = half_edges_.exchange_successors(a, b, spare);
    Loop& old = loops_[loop_a];
    old.anchor = next(a_changed ? b : a);
    add_loop(a_changed ? old.earlier : loop_a, next(a_changed ? a : b), old.winding);
    return true;
  }
  const bool a_changed = half_edges_.exchange_successors(a, b, no_loop);
  const LoopId lost = a_changed ? loop_a : loop_b;
  if (a_changed) {
    // The joined ring has the label of `b`. Freeing that loop and adding it again, with the same
    // number, gives it the place and contents of the loop of `a`.
    remove_loop(loop_b);
    add_loop(lost, loops_[lost].anchor, loops_[lost].winding);
  }
  remove_loop(lost);
  return false;
}

// Guibas and Stolfi's operation: exchanges what lies anticlockwise of two half-edges.
inline void Mesh::splice(HalfEdge a, HalfEdge b) {
  if (a != b) rewire(previous(a), previous(b));
}

HalfEdge Mesh::connect(HalfEdge from, HalfEdge to) {
  GLU_NG_ASSERT(exists(from) && exists(to));
  const HalfEdge half = add_edge(anticlockwise(from));
  half_edges_.insert_after(previous(from), half, origin(from));
  half_edges_.insert_after(previous(to), twin(half), origin(to));
  if (rewire(half, twin(half))) loop_of(half).anchor = half;
  loop_of(twin(half)).anchor = twin(half);
  return half;
}

void Mesh::drop(HalfEdge half) {
  const HalfEdge back = twin(half);
  if (slot(half) != 0 || origin(half) == destination(half)) throw Tangled{};
  const bool bares_origin = next(back) == half;
  const bool bares_destination = next(half) == back;
  outgoing_[origin(half)] = bares_origin ? absent : anticlockwise(half);
  outgoing_[destination(half)] = bares_destination ? absent : anticlockwise(back);
  if (!rewire(back, half)) loop_of(back).anchor = next(back);
  if (bares_origin) remove_loop(loop_id(half));
  if (bares_destination) remove_loop(loop_id(back));
  remove_edge(half);
}

HalfEdge Mesh::split(HalfEdge half, Vertex middle) {
  const Vertex end = destination(half);
  const HalfEdge back = add_edge(half);
  const HalfEdge onward = twin(back);
  half_edges_.insert_after(half, onward, middle);
  half_edges_.insert_after(previous(twin(half)), back, end);
  half_edges_.set_value(twin(half), middle);
  add_winding(onward, winding(half));
  outgoing_[middle] = onward;
  outgoing_[end] = back;
  return onward;
}

Index Mesh::join(HalfEdge kept, HalfEdge absorbed) {
  const Vertex survivor = origin(kept);
  if (origin(absorbed) == survivor) throw Tangled{};
  outgoing_[origin(absorbed)] = absent;
  Index count = 0;
  for (HalfEdge half = absorbed; origin(half) != survivor; half = anticlockwise(half), ++count) {
    half_edges_.set_value(half, survivor);
  }
  splice(kept, absorbed);
  return count;
}

bool Mesh::has_fewer_edges(HalfEdge a, HalfEdge b) const {
  for (HalfEdge round_a = clockwise(a), round_b = clockwise(b); round_b != b;
       round_a = clockwise(round_a), round_b = clockwise(round_b)) {
    if (round_a == a) return true;
  }
  return false;
}

// Takes a half-edge out of the order round its origin, to be spliced back in elsewhere.
inline void Mesh::detach(HalfEdge half) {
  outgoing_[origin(half)] = clockwise(half);
  splice(clockwise(half), half);
}

void Mesh::move_anticlockwise_of(HalfEdge place, HalfEdge half) {
  if (place == half) throw Tangled{};
  detach(half);
  splice(place, half);
}

void Mesh::move_clockwise_of(HalfEdge place, HalfEdge half) {
  if (place == half) throw Tangled{};
  detach(half);
  splice(clockwise(place), half);
}

}  // namespace glung::tess
