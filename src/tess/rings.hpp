// Circular lists that split and join, and tell which list an item is in, in logarithmic time. The
// mesh keeps its loops of half-edges in them.
//
// An item of a short ring carries the ring's label, and a split or join relabels the shorter ring.
// Once that takes long, the ring is divided into blocks of consecutive items, which name their
// block instead. The blocks are the items of a ring in turn, which is treated in the same way. So
// small polygons never pay for the hierarchy.
//
//   blocks   A ----------> B -------> C ----> back to A     each carries the label
//   items    a a a a a a   b b b b    c c c c c             each names its block
//
// Either all items of a ring name a block or none does, and the first item of each block is marked.
#pragma once

#include "base/buffer.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

class LabelledRings {
 public:
  void clear(std::size_t expected_items) {
    items_.clear(expected_items);
    blocks_.clear();
  }

  void release() {
    items_.release();
    blocks_.release();
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(items_.size()); }
  [[nodiscard]] Index next(Index item) const { return items_[item].next; }
  [[nodiscard]] Index previous(Index item) const { return items_[item].previous; }
  // A number that the caller keeps with each item.
  [[nodiscard]] Index value(Index item) const { return items_[item].value; }
  void set_value(Index item, Index value) { items_[item].value = value; }

  [[nodiscard]] Index label(Index item) const {
    Index owner = items_[item].owner;
    while (is_block(owner)) owner = blocks_[id_of(owner)].owner;
    return id_of(owner);
  }

  // New items are in no ring until they are defined or inserted.
  void add_items(Index count) { items_.extend(count); }

  void define(Index item, Index previous, Index next, Index label, Index value) {
    items_[item] = {next, previous, as_owner(label), value};
  }

  void insert_after(Index place, Index item, Index value) {
    insert_after(items_, place, item);
    set_value(item, value);
  }

  void remove(Index item) { remove(items_, item); }

  // A quicker remove(), after which label() and exchange_successors() may not be used.
  void bypass(Index item) { connect(items_, previous(item), next(item)); }

  // Exchanges the successors of two items. If they share a ring it splits, and one part takes the
  // label `spare`. Otherwise their rings join, and one takes the other's label. Returns whether it
  // was the ring of `a` whose label changed.
  bool exchange_successors(Index a, Index b, Index spare) { return exchange(items_, a, b, spare); }

 private:
  // A node's owner is the number of a label or a block, shifted above these two flags.
  static constexpr Index first_of_block = 1;
  static constexpr Index names_block = 2;

  static bool is_block(Index owner) { return (owner & names_block) != 0; }
  static Index id_of(Index owner) { return owner >> 2; }
  static Index as_owner(Index id) { return id << 2; }

  // An item or a block.
  struct Node {
    Index next, previous, owner, value;

    [[nodiscard]] bool starts_block() const { return (owner & first_of_block) != 0; }
    [[nodiscard]] Index plain_owner() const { return owner & ~first_of_block; }
  };
  using Nodes = Buffer<Node, 4 * small_polygon>;

  static void connect(Nodes& nodes, Index from, Index to) {
    nodes[from].next = to;
    nodes[to].previous = from;
  }

  static void insert_after(Nodes& nodes, Index place, Index node) {
    nodes[node].owner = nodes[place].plain_owner();
    connect(nodes, node, nodes[place].next);
    connect(nodes, place, node);
  }

  void remove(Nodes& nodes, Index node) {
    connect(nodes, nodes[node].previous, nodes[node].next);
    if (nodes[node].starts_block()) hand_over_block(nodes, node);
  }

  static bool is_cheaper(const Nodes& nodes, Index a, Index b);
  static Index relabel(Nodes& nodes, Index first, Index owner);
  bool exchange(Nodes& nodes, Index a, Index b, Index spare);
  void hand_over_block(Nodes& nodes, Index removed);
  void divide(Nodes& nodes, Index first);

  Nodes items_;
  Nodes blocks_;  // of all heights
};

}  // namespace glung::tess
