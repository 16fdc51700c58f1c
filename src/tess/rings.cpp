#include "tess/rings.hpp"

#include "base/invariant.hpp"

namespace glung::tess {
namespace {

constexpr Index block_length = 28;
// Nodes are divided into blocks once more than this many were relabelled at a go.
constexpr Index long_walk = 2 * block_length;

}  // namespace

// Whether the ring of `a` is the one to relabel. Walks both until one closes or shows that it has
// blocks, so the time is that of the shorter. If both have blocks, the answer is arbitrary.
inline bool LabelledRings::is_cheaper(const Nodes& nodes, Index a, Index b) {
  for (Index round_a = nodes[a].next, round_b = nodes[b].next;;
       round_a = nodes[round_a].next, round_b = nodes[round_b].next) {
    if (nodes[round_a].starts_block()) return false;
    if (nodes[round_b].starts_block() || round_a == a) return true;
    if (round_b == b) return false;
  }
}

// Gives an owner to the nodes from `first` up to the start of a block, or all round a ring that
// has none. Returns how many they were.
inline Index LabelledRings::relabel(Nodes& nodes, Index first, Index owner) {
  Index count = 0;
  for (Index at = first; !nodes[at].starts_block();) {
    nodes[at].owner = owner;
    ++count;
    at = nodes[at].next;
    if (at == first) break;
  }
  return count;
}

bool LabelledRings::exchange(Nodes& nodes, Index a, Index b, Index spare) {
  const Index owner_a = nodes[a].plain_owner();
  const Index owner_b = nodes[b].plain_owner();
  const Index after_a = nodes[a].next;
  const Index after_b = nodes[b].next;
  const auto cross_over = [&] {
    connect(nodes, a, after_b);
    connect(nodes, b, after_a);
  };

  // One ring splits. If it has blocks, one part is cut from within a block, and so has none.
  if (owner_a == owner_b) {
    cross_over();
    const bool a_changes = is_cheaper(nodes, a, b);
    const Index first = a_changes ? a : b;
    if (relabel(nodes, first, as_owner(spare)) > long_walk) divide(nodes, first);
    GLU_NG_ASSERT(nodes[a].plain_owner() != nodes[b].plain_owner());
    return a_changes;
  }

  // Two rings join, of which at least one has no blocks. Its nodes take the other's owner.
  if (!is_block(owner_a) || !is_block(owner_b)) {
    const bool a_changes = is_block(owner_b) || (!is_block(owner_a) && is_cheaper(nodes, a, b));
    const Index first = a_changes ? after_a : after_b;
    const Index count = relabel(nodes, first, a_changes ? owner_b : owner_a);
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
  Node& heir = nodes[nodes[removed].next];
  if (heir.starts_block()) {
    remove(blocks_, id_of(nodes[removed].owner));
  } else {
    heir.owner |= first_of_block;
  }
}

// Makes new blocks from `first` up to the next block, or all round a ring that has none. `nodes`
// may be `blocks_` itself, which grows here, so no reference into it is held.
void LabelledRings::divide(Nodes& nodes, Index first) {
  GLU_NG_ASSERT(!nodes[first].starts_block());
  Index owner = nodes[first].owner;
  Index at = first;
  do {
    const auto block = static_cast<Index>(blocks_.size());
    blocks_.push_back({block, block, owner, 0});
    if (is_block(owner)) insert_after(blocks_, id_of(owner), block);
    owner = as_owner(block) | names_block;
    nodes[at].owner = owner | first_of_block;
    at = nodes[at].next;
    for (Index count = 1; count < block_length && !nodes[at].starts_block(); ++count) {
      nodes[at].owner = owner;
      at = nodes[at].next;
    }
  } while (!nodes[at].starts_block());
}

}  // namespace glung::tess
