// Circular lists that split and join, and tell which list an item is in, in logarithmic time.
//
// An item of a short ring carries the ring's label. Once relabelling a ring takes long, the ring is
// divided into stretches and its items name their stretch instead. The stretches form a ring in
// turn, which is treated in the same way. So small polygons never pay for the hierarchy.
#pragma once

#include "base/buffer.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

class Rings {
 public:
  void clear(std::size_t expected_items) {
    items_.clear(expected_items);
    stretches_.clear(0);
  }

  void release() {
    items_.release();
    stretches_.release();
  }

  [[nodiscard]] Index size() const { return items_.size(); }
  [[nodiscard]] Index next(Index item) const { return items_.links[item].next; }
  [[nodiscard]] Index previous(Index item) const { return items_.links[item].previous; }
  [[nodiscard]] Index value(Index item) const { return items_.tags[item].value; }
  void set_value(Index item, Index value) { items_.tags[item].value = value; }

  [[nodiscard]] Index label(Index item) const {
    Index owner = items_.tags[item].owner;
    while (is_stretch(owner)) owner = stretches_.tags[id_of(owner)].owner;
    return id_of(owner);
  }

  // New items are in no ring until they are defined or inserted.
  void add_items(Index count) { items_.extend(count); }

  void define(std::size_t item, Index previous, Index next, Index label, Index value) {
    items_.links[item] = {next, previous};
    items_.tags[item] = {label_owner(label), value};
  }

  // Makes the two neighbours that an item was defined with point back at it.
  void enclose(Index item) {
    items_.connect(previous(item), item);
    items_.connect(item, next(item));
  }

  void insert_after(Index place, Index item, Index value) {
    items_.insert_after(place, item);
    set_value(item, value);
  }

  void remove(Index item) { remove(items_, item); }

  // Closes a ring over an item, and stops keeping labels right.
  void bypass(Index item) { items_.connect(previous(item), next(item)); }

  // Exchanges the successors of two items. If they share a ring it splits, and one part takes the
  // label `spare`. Otherwise their rings join, and one takes the other's label. Returns whether it
  // was the ring of `a` whose label changed.
  bool exchange_successors(Index a, Index b, Index spare) { return exchange(items_, a, b, spare); }

 private:
  static constexpr Index opens_stretch = 1;
  static constexpr Index names_stretch = 2;

  static bool is_stretch(Index owner) { return (owner & names_stretch) != 0; }
  static Index id_of(Index owner) { return owner >> 2; }
  static Index label_owner(Index label) { return label << 2; }

  struct Links {
    Index next, previous;
  };
  struct Tag {
    Index owner;  // a label or a stretch, above the two bits
    Index value;
  };

  // Two arrays, because a load scales its index for free only up to 8 bytes.
  struct Level {
    void clear(std::size_t expected) {
      links.clear(expected);
      tags.clear(expected);
    }
    void release() {
      links.release();
      tags.release();
    }
    void extend(Index count) {
      links.extend(count);
      tags.extend(count);
    }

    [[nodiscard]] Index size() const { return static_cast<Index>(links.size()); }
    [[nodiscard]] bool opens(Index item) const { return (tags[item].owner & opens_stretch) != 0; }
    [[nodiscard]] Index owner_of(Index item) const { return tags[item].owner & ~opens_stretch; }

    void connect(Index from, Index to) {
      links[from].next = to;
      links[to].previous = from;
    }
    void insert_after(Index place, Index item) {
      tags[item].owner = owner_of(place);
      connect(item, links[place].next);
      connect(place, item);
    }

    Buffer<Links, 4 * small_polygon> links;
    Buffer<Tag, 4 * small_polygon> tags;
  };
  class Walk;

  void remove(Level& level, Index item) {
    level.connect(level.links[item].previous, level.links[item].next);
    if (level.opens(item)) [[unlikely]] {
      hand_over_stretch(level, item);
    }
  }

  static bool closes_first(const Level& level, Index a, Index b);
  static Index relabel_ring(Level& level, Index item, Index owner);
  static Index relabel_stretch(Level& level, Index first, Index owner);
  bool exchange(Level& level, Index a, Index b, Index spare);
  void hand_over_stretch(Level& level, Index removed);
  void divide(Level& level, Index first);

  Level items_;
  Level stretches_;  // of all heights
};

}  // namespace glung::tess
