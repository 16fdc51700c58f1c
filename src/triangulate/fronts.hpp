// Triangulates the space between two chains as their vertices come, from left to right: M. Garey,
// D. Johnson, F. Preparata and R. Tarjan, "Triangulating a simple polygon", Information Processing
// Letters 7(4), 1978. Their stack is a list here, so that two spaces can join, and one can split.
#pragma once

#include <array>

#include "triangulate/chains.hpp"

namespace glung::triangulate {

// Which of a gap's two chains. It indexes arrays, since a branch on it could not be predicted.
using Side = unsigned;
inline constexpr Side lower = 0, upper = 1;

// A front is the convex border between what is filled and what is not. A new vertex cuts off the
// edges that it sees, from its own chain's end. They must include all as far as the tip.
//
//     ━━━━━━━● ends[upper] ━━━━━━━━━━━━━━━━━━━━━━━━
//     filled  ╲
//              ● tip, the latest vertex
//             ╱
//     ━━━━━━━● ends[lower] ━━━━━━━━● the new vertex
struct Front {
  std::array<Index, 2> ends;
  Index tip;
  std::array<bool, 2> is_border;  // whether the far side of that chain stays empty
};

class Fronts {
 public:
  // Makes room for so many calls of open() and add(), where split() counts as three.
  void reset(std::size_t calls, Corners& corners) {
    nodes_.clear();
    nodes_.resize(calls);
    corners.clear(3 * calls);
    node_count_ = 0;
    out_ = corners.data();
    is_sound_ = true;
  }

  // Whether the chains have kept their order, and every triangle runs counter-clockwise.
  [[nodiscard]] bool is_sound() const { return is_sound_; }
  [[nodiscard]] const Index* corners_end() const { return out_; }

  void open(Front& front, const Vertex& vertex) {
    const Index node = node_count_++;
    nodes_[node] = {vertex.at, vertex.index, {node, node}};
    front.ends = {node, node};
    front.tip = node;
  }

  GLU_NG_INLINE void add(Front& front, const Vertex& vertex, Side side) {
    static constexpr std::array<double, 2> signs{1, -1};
    Node* const nodes = nodes_.data();
    const Point at = vertex.at;
    const Index index = vertex.index;
    Index* out = out_;
    Index near = front.ends[side];
    for (;;) {
      const Index far = nodes[near].away_from[side];
      const double area = cross(nodes[far].at - at, nodes[near].at - at) * signs[side];
      if (area > 0) {
        out[0] = index;
        out[1 + side] = nodes[far].index;
        out[2 - side] = nodes[near].index;
        out += 3;
      } else if (far > near) [[unlikely]] {  // nodes are newer towards the tip
        touch(area, nodes[near].at, nodes[far].at, at, front.is_border[side] && out == out_);
      } else {
        break;
      }
      near = far;
    }
    out_ = out;
    const Index node = node_count_++;
    GLU_NG_ASSERT(node < nodes_.size());
    nodes[node].at = at;
    nodes[node].index = index;
    nodes[node].away_from[side] = near;
    nodes[node].away_from[1 - side] = node;
    nodes[near].away_from[1 - side] = node;
    front.ends[side] = front.tip = node;
  }

  // Ends a front at the vertex where its chains meet.
  void close(Front& front, const Vertex& vertex) {
    add(front, vertex, lower);
    if (nodes_[front.tip].away_from[lower] != front.ends[upper]) add(front, vertex, upper);
  }

  // Parts a front along the diagonal from its tip to a vertex where two chains start.
  void split(Front& below, Front& above, const Vertex& vertex) {
    const Index tip = below.tip;
    const Index copy = node_count_++;
    const bool tip_is_upper = below.ends[upper] == tip;
    const Index neighbour = tip_is_upper ? copy : nodes_[tip].away_from[lower];
    nodes_[copy] = {nodes_[tip].at, nodes_[tip].index, {neighbour, copy}};
    nodes_[neighbour].away_from[upper] = copy;
    nodes_[tip].away_from[lower] = tip;
    above.ends = {copy, tip_is_upper ? copy : below.ends[upper]};
    above.tip = copy;
    below.ends[upper] = tip;
    if (nodes_[tip].at == vertex.at) return;
    add(below, vertex, upper);
    add(above, vertex, lower);
  }

  // Makes one front of two, at the vertex where the chains between them end.
  void join(Front& below, Front& above, const Vertex& vertex) {
    add(above, vertex, lower);
    add(below, vertex, upper);
    const Index neighbour = nodes_[above.tip].away_from[lower];
    nodes_[below.tip].away_from[lower] = neighbour;
    nodes_[neighbour].away_from[upper] = below.tip;
    below.ends[upper] = above.ends[upper];
  }

 private:
  struct Node {
    Point at;
    Index index;
    std::array<Index, 2> away_from;  // the next node from either end; at the other end, itself
  };

  // The front reaches the new edge. If it only touches, the flat triangle is left out. That splits
  // the edge, which must not be done to one that has triangles on its far side.
  void touch(double area, Point near, Point far, Point vertex, bool may_split) {
    is_sound_ &= area == 0 && (may_split || far == near || far == vertex);
  }

  Buffer<Node, 2 * tess::small_polygon> nodes_;
  Index node_count_ = 0;
  Index* out_ = nullptr;
  bool is_sound_ = true;
};

}  // namespace glung::triangulate
