#include "tess/rings.hpp"

#include <algorithm>
#include <utility>

namespace glung::tess {
namespace {

constexpr Index stretch_length = 28;
constexpr Index long_walk = 2 * stretch_length;

}  // namespace

// Goes round a ring both ways at once, since each step has to wait for the load before it.
class Rings::Walk {
 public:
  Walk(const Level& level, Index start) : ahead(start), behind(start), level_(level) {}

  // Returns whether the two ends have met or passed each other.
  bool step() {
    const Index from = std::exchange(ahead, level_.links[ahead].next);
    behind = level_.links[behind].previous;
    return std::min(behind ^ ahead, behind ^ from) == 0;
  }

  [[nodiscard]] bool is_at_stretch() const {
    return ((level_.tags[ahead].owner | level_.tags[behind].owner) & opens_stretch) != 0;
  }

  Index ahead, behind;

 private:
  const Level& level_;
};

// Of two rings, at least one without stretches: is that of `a` the cheaper to relabel?
inline bool Rings::closes_first(const Level& level, Index a, Index b) {
  if (level.opens(a) || level.opens(b)) return level.opens(b);
  for (Walk round_a(level, a), round_b(level, b);;) {
    const bool a_closes = round_a.step();
    const bool b_closes = round_b.step();
    if (round_a.is_at_stretch()) return false;
    if (round_b.is_at_stretch() || a_closes) return true;
    if (b_closes) return false;
  }
}

// Returns about how many items it has.
inline Index Rings::relabel_ring(Level& level, Index item, Index owner) {
  level.tags[item].owner = owner;
  Walk walk(level, item);
  for (Index count = 2;; count += 2) {
    const bool closes = walk.step();
    level.tags[walk.ahead].owner = level.tags[walk.behind].owner = owner;
    if (closes) return count;
  }
}

inline Index Rings::relabel_stretch(Level& level, Index first, Index owner) {
  Index count = 0;
  for (Index at = first; !level.opens(at); at = level.links[at].next, ++count) {
    level.tags[at].owner = owner;
  }
  return count;
}

bool Rings::exchange(Level& level, Index a, Index b, Index spare) {
  const Index owner_a = level.owner_of(a);
  const Index owner_b = level.owner_of(b);
  const Index after_a = level.links[a].next;
  const Index after_b = level.links[b].next;
  const auto cross_over = [&] {
    level.connect(a, after_b);
    level.connect(b, after_a);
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

void Rings::hand_over_stretch(Level& level, Index removed) {
  const Index heir = level.links[removed].next;
  if (level.opens(heir)) {
    remove(stretches_, id_of(level.owner_of(removed)));
  } else {
    level.tags[heir].owner |= opens_stretch;
  }
}

// Makes new stretches from `first` up to the next stretch, or all round a ring that has none.
void Rings::divide(Level& level, Index first) {
  Index owner = level.tags[first].owner;
  Index at = first;
  do {
    const Index stretch = stretches_.size();
    stretches_.links.push_back({stretch, stretch});
    stretches_.tags.push_back({owner, 0});
    if (is_stretch(owner)) stretches_.insert_after(id_of(owner), stretch);
    owner = label_owner(stretch) | names_stretch;
    level.tags[at].owner = owner | opens_stretch;
    at = level.links[at].next;
    for (Index count = 1; count < stretch_length && !level.opens(at); ++count) {
      level.tags[at].owner = owner;
      at = level.links[at].next;
    }
  } while (!level.opens(at));
}

}  // namespace glung::tess
