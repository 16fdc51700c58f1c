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
    blocks_.clear(0);
  }

  void release() {
    items_.release();
    blocks_.release();
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(items_.links.size()); }
  [[nodiscard]] Index next(Index item) const { return items_.links[item].next; }
  [[nodiscard]] Index previous(Index item) const { return items_.links[item].previous; }
  // A number that the caller keeps with each item.
  [[nodiscard]] Index value(Index item) const { return items_.tags[item].value; }
  void set_value(Index item, Index value) { items_.tags[item].value = value; }

  [[nodiscard]] Index label(Index item) const {
    Index owner = items_.tags[item].owner;
    while (is_block(owner)) owner = blocks_.tags[id_of(owner)].owner;
    return id_of(owner);
  }

  // New items are in no ring until they are defined or inserted.
  void add_items(Index count) {
    items_.links.extend(count);
    items_.tags.extend(count);
  }

  void define(Index item, Index previous, Index next, Index label, Index value) {
    items_.links[item] = {next, previous};
    items_.tags[item] = {as_owner(label), value};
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

  struct Links {
    Index next, previous;
  };
  struct Tag {
    Index owner, value;

    [[nodiscard]] bool starts_block() const { return (owner & first_of_block) != 0; }
    [[nodiscard]] Index plain_owner() const { return owner & ~first_of_block; }
  };
  // Items, or blocks. They are in two arrays because a load scales its index for free only up to 8
  // bytes, and the sweep spends much of its time going from link to link.
  struct Nodes {
    void clear(std::size_t expected) {
      links.clear(expected);
      tags.clear(expected);
    }
    void release() {
      links.release();
      tags.release();
    }

    Buffer<Links, 4 * small_polygon> links;
    Buffer<Tag, 4 * small_polygon> tags;
  };
  struct Walk;

  static void connect(Nodes& nodes, Index from, Index to) {
    nodes.links[from].next = to;
    nodes.links[to].previous = from;
  }

  static void insert_after(Nodes& nodes, Index place, Index node) {
    nodes.tags[node].owner = nodes.tags[place].plain_owner();
    connect(nodes, node, nodes.links[place].next);
    connect(nodes, place, node);
  }

  void remove(Nodes& nodes, Index node) {
    connect(nodes, nodes.links[node].previous, nodes.links[node].next);
    if (nodes.tags[node].starts_block()) hand_over_block(nodes, node);
  }

  static bool is_cheaper(const Nodes& nodes, Index a, Index b);
  static Index relabel_ring(Nodes& nodes, Index start, Index owner);
  static Index relabel(Nodes& nodes, Index first, Index owner);
  bool exchange(Nodes& nodes, Index a, Index b, Index spare);
  void hand_over_block(Nodes& nodes, Index removed);
  void divide(Nodes& nodes, Index first);

  Nodes items_;
  Nodes blocks_;  // of all heights
};

}  // namespace glung::tess
