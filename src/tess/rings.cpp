#include "tess/rings.hpp"

namespace glung::tess {
namespace {

constexpr Index stretch_length = 28;
constexpr Index long_walk = 2 * stretch_length;

}  // namespace

// Of two rings, at least one without stretches: is that of `a` the cheaper to relabel?
inline bool Rings::closes_first(const Level& level, Index a, Index b) {
  for (Index from_a = a, from_b = b;;) {
    from_a = level[from_a].next;
    from_b = level[from_b].next;
    if (opens(level[from_a])) return false;
    if (opens(level[from_b]) || from_a == a) return true;
    if (from_b == b) return false;
  }
}

inline Index Rings::relabel_ring(Level& level, Index item, Index owner) {
  Index count = 0;
  Index at = item;
  do {
    level[at].owner = owner;
    at = level[at].next;
    ++count;
  } while (at != item);
  return count;
}

inline Index Rings::relabel_stretch(Level& level, Index first, Index owner) {
  Index count = 0;
  for (Index at = first; !opens(level[at]); at = level[at].next, ++count) level[at].owner = owner;
  return count;
}

bool Rings::exchange(Level& level, Index a, Index b, Index spare) {
  const Index owner_a = owner_of(level[a]);
  const Index owner_b = owner_of(level[b]);
  const Index after_a = level[a].next;
  const Index after_b = level[b].next;
  const auto cross_over = [&] {
    connect(level, a, after_b);
    connect(level, b, after_a);
  };

  if (owner_a == owner_b) {
    cross_over();
    const bool a_changes = closes_first(level, a, b);
    const Index item = a_changes ? a : b;
    if (relabel_ring(level, item, label_owner(spare)) > long_walk) divide(level, item);
    return a_changes;
  }

  if (!is_stretch(owner_a & owner_b)) {
    const bool a_changes =
        is_stretch(owner_b) || (!is_stretch(owner_a) && closes_first(level, a, b));
    const Index first = a_changes ? after_a : after_b;
    const Index count = relabel_ring(level, first, a_changes ? owner_b : owner_a);
    cross_over();
    if (count > long_walk) divide(level, first);
    return a_changes;
  }

  // The two stretches swap tails, and then successors.
  cross_over();
  const Index count_a = relabel_stretch(level, after_b, owner_a);
  const Index count_b = relabel_stretch(level, after_a, owner_b);
  const bool a_changes = exchange(stretches_, id_of(owner_a), id_of(owner_b), spare);
  if (count_a > long_walk) divide(level, after_b);
  if (count_b > long_walk) divide(level, after_a);
  return a_changes;
}

void Rings::hand_over_stretch(Level& level, const Node& removed) {
  if (opens(level[removed.next])) {
    remove(stretches_, id_of(removed.owner));
  } else {
    level[removed.next].owner |= opens_stretch;
  }
}

// Makes new stretches from `first` up to the next stretch, or all round a ring that has none.
void Rings::divide(Level& level, Index first) {
  Index owner = level[first].owner;
  Index at = first;
  do {
    const auto stretch = static_cast<Index>(stretches_.size());
    stretches_.push_back({stretch, stretch, owner, 0});
    if (is_stretch(owner)) insert_after(stretches_, id_of(owner), stretch);
    owner = label_owner(stretch) | names_stretch;
    level[at].owner = owner | opens_stretch;
    at = level[at].next;
    for (Index count = 1; count < stretch_length && !opens(level[at]); ++count) {
      level[at].owner = owner;
      at = level[at].next;
    }
  } while (!opens(level[at]));
}

}  // namespace glung::tess
