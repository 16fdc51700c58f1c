// Circular lists that split and join, and tell which list an item is in, in logarithmic time.
//
// An item of a short ring carries the ring's label. Once relabelling a ring takes long, the ring is
// divided into stretches and its items name their stretch instead. The stretches form a ring in
// turn, which is treated in the same way. So small polygons never pay for the hierarchy.
#pragma once

#include "tess/buffer.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

class Rings {
 public:
  void clear(std::size_t expected_items) {
    items_.clear();
    items_.reserve(expected_items);
    stretches_.clear();
  }

  void release() {
    items_.release();
    stretches_.release();
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(items_.size()); }
  [[nodiscard]] Index next(Index item) const { return items_[item].next; }
  [[nodiscard]] Index previous(Index item) const { return items_[item].previous; }
  [[nodiscard]] Index value(Index item) const { return items_[item].value; }
  void set_value(Index item, Index value) { items_[item].value = value; }

  [[nodiscard]] Index label(Index item) const {
    Index owner = items_[item].owner;
    while (is_stretch(owner)) owner = stretches_[id_of(owner)].owner;
    return id_of(owner);
  }

  // New items are in no ring until they are defined or inserted.
  void add_items(Index count) { items_.extend(count); }

  void define(Index item, Index previous, Index next, Index label, Index value) {
    items_[item] = {next, previous, label_owner(label), value};
  }

  void insert_after(Index place, Index item, Index value) {
    insert_after(items_, place, item);
    set_value(item, value);
  }

  void remove(Index item) { remove(items_, item); }

  // Closes a ring over an item, and stops keeping labels right.
  void bypass(Index item) { connect(items_, previous(item), next(item)); }

  // Exchanges the successors of two items. If they share a ring it splits, and one part takes the
  // label `spare`. Otherwise their rings join, and one takes the other's label. Returns whether it
  // was the ring of `a` whose label changed.
  bool exchange_successors(Index a, Index b, Index spare) { return exchange(items_, a, b, spare); }

 private:
  struct Node {
    Index next, previous;
    Index owner;  // a label or a stretch, above the two bits below
    Index value;
  };
  using Level = Buffer<Node, 64>;

  static constexpr Index opens_stretch = 1;
  static constexpr Index names_stretch = 2;

  static bool is_stretch(Index owner) { return (owner & names_stretch) != 0; }
  static bool opens(const Node& node) { return (node.owner & opens_stretch) != 0; }
  static Index owner_of(const Node& node) { return node.owner & ~opens_stretch; }
  static Index id_of(Index owner) { return owner >> 2; }
  static Index label_owner(Index label) { return label << 2; }

  static void connect(Level& level, Index from, Index to) {
    level[from].next = to;
    level[to].previous = from;
  }

  static void insert_after(Level& level, Index place, Index item) {
    level[item].owner = owner_of(level[place]);
    connect(level, item, level[place].next);
    connect(level, place, item);
  }

  void remove(Level& level, Index item) {
    const Node node = level[item];
    connect(level, node.previous, node.next);
    if (opens(node)) [[unlikely]] {
      hand_over_stretch(level, node);
    }
  }

  static bool closes_first(const Level& level, Index a, Index b);
  static Index relabel_ring(Level& level, Index item, Index owner);
  static Index relabel_stretch(Level& level, Index first, Index owner);
  bool exchange(Level& level, Index a, Index b, Index spare);
  void hand_over_stretch(Level& level, const Node& removed);
  void divide(Level& level, Index first);

  Level items_;
  Level stretches_;  // of all heights
};

}  // namespace glung::tess
