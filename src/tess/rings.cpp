#include "tess/rings.hpp"

#include <algorithm>
#include <utility>

#include "base/invariant.hpp"

namespace glung::tess {
namespace {

constexpr Index block_length = 28;
// Nodes are divided into blocks once more than this many were relabelled at a go.
constexpr Index long_walk = 2 * block_length;

}  // namespace

// Goes round a ring both ways at once, since each step has to wait for the load before it.
struct LabelledRings::Walk {
  // Returns whether the two ends have met or passed each other.
  bool step(const Nodes& nodes) {
    const Index from = std::exchange(ahead, nodes.links[ahead].next);
    behind = nodes.links[behind].previous;
    return std::min(behind ^ ahead, behind ^ from) == 0;
  }

  [[nodiscard]] bool is_at_block(const Nodes& nodes) const {
    return ((nodes.tags[ahead].owner | nodes.tags[behind].owner) & first_of_block) != 0;
  }

  Index ahead, behind;
};

// Whether the ring of `a` is the one to relabel. Walks both until one closes or shows that it has
// blocks, so the time is that of the shorter. At least one must have no blocks.
inline bool LabelledRings::is_cheaper(const Nodes& nodes, Index a, Index b) {
  if (nodes.tags[a].starts_block() || nodes.tags[b].starts_block())
    return nodes.tags[b].starts_block();
  for (Walk round_a{a, a}, round_b{b, b};;) {
    const bool a_closes = round_a.step(nodes);
    const bool b_closes = round_b.step(nodes);
    if (round_a.is_at_block(nodes)) return false;
    if (round_b.is_at_block(nodes) || a_closes) return true;
    if (b_closes) return false;
  }
}

// Gives an owner to all nodes of a ring that has no blocks. Returns about how many they were.
inline Index LabelledRings::relabel_ring(Nodes& nodes, Index start, Index owner) {
  nodes.tags[start].owner = owner;
  Walk walk{start, start};
  for (Index count = 2;; count += 2) {
    const bool closes = walk.step(nodes);
    nodes.tags[walk.ahead].owner = nodes.tags[walk.behind].owner = owner;
    if (closes) return count;
  }
}

// Gives an owner to the nodes from `first` up to the start of a block. Returns how many they were.
inline Index LabelledRings::relabel(Nodes& nodes, Index first, Index owner) {
  Index count = 0;
  for (Index at = first; !nodes.tags[at].starts_block(); at = nodes.links[at].next, ++count) {
    nodes.tags[at].owner = owner;
  }
  return count;
}

bool LabelledRings::exchange(Nodes& nodes, Index a, Index b, Index spare) {
  const Index owner_a = nodes.tags[a].plain_owner();
  const Index owner_b = nodes.tags[b].plain_owner();
  const Index after_a = nodes.links[a].next;
  const Index after_b = nodes.links[b].next;
  const auto cross_over = [&] {
    connect(nodes, a, after_b);
    connect(nodes, b, after_a);
  };

  // One ring splits. If it has blocks, one part is cut from within a block, and so has none.
  if (owner_a == owner_b) {
    cross_over();
    const bool a_changes = is_cheaper(nodes, a, b);
    const Index first = a_changes ? a : b;
    if (relabel_ring(nodes, first, as_owner(spare)) > long_walk) divide(nodes, first);
    GLU_NG_ASSERT(nodes.tags[a].plain_owner() != nodes.tags[b].plain_owner());
    return a_changes;
  }

  // Two rings join, of which at least one has no blocks. Its nodes take the other's owner.
  if (!is_block(owner_a) || !is_block(owner_b)) {
    const bool a_changes = is_block(owner_b) || (!is_block(owner_a) && is_cheaper(nodes, a, b));
    const Index first = a_changes ? after_a : after_b;
    const Index count = relabel_ring(nodes, first, a_changes ? owner_b : owner_a);
    cross_over();
    if (count > long_walk) divide(nodes, first);
    return a_changes;
  }

  // The nodes are in two blocks. Each block takes what was left of the other after its node, and
  // then the same exchange is made between the blocks, one level up.
  cross_over();
  const Index count_a = relabel(nodes, after_b, owner_a);
  const Index count_b = relabel(nodes, after_a, owner_b);
  const bool a_changes = exchange(blocks_, id_of(owner_a), id_of(owner_b), spare);
  if (count_a > long_walk) divide(nodes, after_b);
  if (count_b > long_walk) divide(nodes, after_a);
  return a_changes;
}

// The first node of a block is gone. The next takes its mark, unless that was the block's last.
void LabelledRings::hand_over_block(Nodes& nodes, Index removed) {
  Tag& heir = nodes.tags[nodes.links[removed].next];
  if (heir.starts_block()) {
    remove(blocks_, id_of(nodes.tags[removed].owner));
  } else {
    heir.owner |= first_of_block;
  }
}

// Makes new blocks from `first` up to the next block, or all round a ring that has none. `nodes`
// may be `blocks_` itself, which grows here, so no reference into it is held.
void LabelledRings::divide(Nodes& nodes, Index first) {
  GLU_NG_ASSERT(!nodes.tags[first].starts_block());
  Index owner = nodes.tags[first].owner;
  Index at = first;
  do {
    const auto block = static_cast<Index>(blocks_.links.size());
    blocks_.links.push_back({block, block});
    blocks_.tags.push_back({owner, 0});
    if (is_block(owner)) insert_after(blocks_, id_of(owner), block);
    owner = as_owner(block) | names_block;
    nodes.tags[at].owner = owner | first_of_block;
    at = nodes.links[at].next;
    for (Index count = 1; count < block_length && !nodes.tags[at].starts_block(); ++count) {
      nodes.tags[at].owner = owner;
      at = nodes.links[at].next;
    }
  } while (!nodes.tags[at].starts_block());
}

}  // namespace glung::tess
