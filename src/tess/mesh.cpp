#include "tess/mesh.hpp"

#include <utility>

namespace glung::tess {

std::span<Point> Mesh::reset(Index point_count, bool keep_edge_order) {
  const std::size_t expected_edges = 2 * std::size_t{point_count} + 2;
  points_.clear();
  points_.resize(first_point + point_count);
  leads_.clear();
  leads_.resize(first_point + point_count);
  darts_.clear(2 * expected_edges);
  edges_.clear(expected_edges);
  edge_order_.clear();
  loops_.assign(1, {no_loop, no_loop, absent, 0});
  free_edge_ = absent;
  free_loop_ = no_loop;
  keeps_edge_order_ = keep_edge_order;

  constexpr double fence = 4 * max_coordinate;
  darts_.add_items(4);
  for (const Dart dart : {lower_fence, upper_fence}) {
    const double y = dart == lower_fence ? -fence : fence;
    const LoopId loop = add_loop(loops_[no_loop].earlier, dart, 0);
    for (const Dart end : {dart, reverse(dart)}) {
      points_[end] = {end == dart ? fence : -fence, y};
      leads_[end] = end;
      darts_.define(end, reverse(end), reverse(end), loop, end);
    }
  }
  edges_.assign(2, {0, 0});
  return {points_.data() + first_point, point_count};
}

void Mesh::release_edges() {
  leads_.release();
  darts_.release();
  edges_.release();
  edge_order_.release();
  loops_.release();
}

void Mesh::add_contours(std::span<const Index> contour_ends, Merges& merges) {
  Index start = 0;
  for (const Index end : contour_ends) {
    if (end - start > 2) {
      add_contour(first_point + start, end - start);
      remove_null_edges(first_point + start, end - start, merges);
    } else {
      for (Index index = start; index < end; ++index) leads_[first_point + index] = absent;
    }
    start = end;
  }
}

// The edges are numbered against the contour's direction, from the one that closes it. Their even
// darts run backwards too, except on the last, which leaves the first point.
inline void Mesh::add_contour(Vertex first, Index count) {
  const Dart closing = dart_count();
  const Dart opening = closing + 2 * (count - 1);
  darts_.add_items(2 * count);
  std::fill_n(edges_.extend(count), count, Edge{-1, 0});
  edges_.back().winding = 1;
  const LoopId backward_loop = add_loop(loops_[no_loop].earlier, reverse(opening), 0);
  const LoopId forward_loop = add_loop(backward_loop, opening, 0);

  // The two edges beside the opening one get wrong neighbours here, which are put right below.
  Vertex vertex = first + count - 1;
  for (std::size_t back = closing; back != opening; back += 2, --vertex) {
    const auto dart = static_cast<Dart>(back);
    darts_.define(back, dart - 2, dart + 2, backward_loop, vertex + 1);
    darts_.define(back + 1, dart + 3, dart - 1, forward_loop, vertex);
    leads_[vertex] = dart + 1;
  }
  darts_.define(opening, reverse(closing), opening - 1, forward_loop, first);
  darts_.define(reverse(opening), opening - 2, closing, backward_loop, first + 1);
  darts_.enclose(opening);
  darts_.enclose(reverse(opening));
  darts_.set_value(closing, first);
  leads_[first] = closing;
}

// For the contour that was just added, in the order of its edges.
inline void Mesh::remove_null_edges(Vertex first, Index count, Merges& merges) {
  Dart dart = dart_count() - 2 * count;
  Point earlier = point(first);
  for (Vertex vertex = first + count; vertex-- > first; dart += 2) {
    if (std::exchange(earlier, point(vertex)) != point(vertex)) [[likely]] {
      continue;
    }
    merges.push_back({head(dart) - first_point, origin(dart) - first_point, 0});
    darts_.set_value(clockwise(dart), head(dart));
    leads_[origin(dart)] = absent;
    leads_[head(dart)] = next(dart);
    loop_of(dart).anchor = next(dart);
    loop_of(reverse(dart)).anchor = clockwise(dart);
    const Dart following = next(dart);
    remove_edge(dart);
    if (--count == 2) return remove_flat_contour(following);
  }
}

// For one that is down to two edges.
void Mesh::remove_flat_contour(Dart dart) {
  leads_[origin(dart)] = leads_[head(dart)] = absent;
  remove_loop(loop_id(dart));
  remove_loop(loop_id(reverse(dart)));
  remove_edge(next(dart));
  remove_edge(dart);
}

inline Dart Mesh::add_edge(Dart listed_before) {
  Dart dart = free_edge_;
  if (dart == absent) {
    dart = dart_count();
    darts_.add_items(2);
    edges_.extend(1);
  } else {
    free_edge_ = slot(dart);
  }
  edges_[dart / 2] = {0, 0};
  if (keeps_edge_order_) edge_order_.move_before(listed_before / 2, dart / 2);
  return dart;
}

inline void Mesh::remove_edge(Dart dart) {
  for (const Dart half : {dart, reverse(dart)}) {
    darts_.remove(half);
    darts_.set_value(half, absent);
  }
  slot(dart) = free_edge_;
  free_edge_ = dart & ~Dart{1};
}

inline LoopId Mesh::add_loop(LoopId earlier, Dart anchor, int winding) {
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

// Exchanges what follows two darts, and returns whether that split a loop. If so, the part with
// `a` goes directly before the other, and each is anchored at what now follows its dart.
// Otherwise the joined loop has the place, anchor and winding that the loop of `a` had.
inline bool Mesh::rewire(Dart a, Dart b) {
  const LoopId loop_a = loop_id(a);
  const LoopId loop_b = loop_id(b);
  if (loop_a == loop_b) {
    const LoopId spare = free_loop_ == no_loop ? static_cast<LoopId>(loops_.size()) : free_loop_;
    const bool a_changed = darts_.exchange_successors(a, b, spare);
    Loop& old = loops_[loop_a];
    old.anchor = next(a_changed ? b : a);
    add_loop(a_changed ? old.earlier : loop_a, next(a_changed ? a : b), old.winding);
    return true;
  }
  const bool a_changed = darts_.exchange_successors(a, b, no_loop);
  const LoopId lost = a_changed ? loop_a : loop_b;
  if (a_changed) {
    // The label that is left moves to the place of the other.
    remove_loop(loop_b);
    add_loop(lost, loops_[lost].anchor, loops_[lost].winding);
  }
  remove_loop(lost);
  return false;
}

inline void Mesh::splice(Dart a, Dart b) {
  if (a != b) rewire(previous(a), previous(b));
}

Dart Mesh::link(Dart from, Dart to) {
  const Dart dart = add_edge(anticlockwise(from));
  darts_.insert_after(previous(from), dart, origin(from));
  darts_.insert_after(previous(to), reverse(dart), origin(to));
  const bool split = rewire(dart, reverse(dart));
  if (split) loop_of(dart).anchor = dart;
  loop_of(reverse(dart)).anchor = reverse(dart);
  return dart;
}

void Mesh::drop(Dart dart) {
  const Dart back = reverse(dart);
  if (slot(dart) != 0 || origin(dart) == head(dart)) throw Derailed{};
  const bool bares_origin = next(back) == dart;
  const bool bares_head = next(dart) == back;
  leads_[origin(dart)] = bares_origin ? absent : anticlockwise(dart);
  leads_[head(dart)] = bares_head ? absent : anticlockwise(back);
  if (!rewire(back, dart)) loop_of(back).anchor = next(back);
  if (bares_origin) remove_loop(loop_id(dart));
  if (bares_head) remove_loop(loop_id(back));
  remove_edge(dart);
}

Dart Mesh::cut(Dart dart, Vertex middle) {
  const Vertex end = head(dart);
  const Dart back = add_edge(dart);
  const Dart onward = reverse(back);
  darts_.insert_after(dart, onward, middle);
  darts_.insert_after(previous(reverse(dart)), back, end);
  darts_.set_value(reverse(dart), middle);
  add_winding(onward, winding(dart));
  leads_[middle] = onward;
  leads_[end] = back;
  return onward;
}

void Mesh::join(Dart kept, Dart absorbed) {
  const Vertex survivor = origin(kept);
  if (origin(absorbed) == survivor) throw Derailed{};
  leads_[origin(absorbed)] = absent;
  Dart dart = absorbed;
  do {
    darts_.set_value(dart, survivor);
    dart = anticlockwise(dart);
  } while (dart != absorbed);
  splice(kept, absorbed);
}

bool Mesh::has_fewer_edges(Dart a, Dart b) const {
  for (Dart round_a = clockwise(a), round_b = clockwise(b); round_b != b;
       round_a = clockwise(round_a), round_b = clockwise(round_b)) {
    if (round_a == a) return true;
  }
  return false;
}

inline void Mesh::detach(Dart dart) {
  leads_[origin(dart)] = clockwise(dart);
  splice(clockwise(dart), dart);
}

void Mesh::move_anticlockwise_of(Dart place, Dart dart) {
  if (place == dart) throw Derailed{};
  detach(dart);
  splice(place, dart);
}

void Mesh::move_clockwise_of(Dart place, Dart dart) {
  if (place == dart) throw Derailed{};
  detach(dart);
  splice(clockwise(place), dart);
}

}  // namespace glung::tess
