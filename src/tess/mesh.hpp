// The planar graph that the sweep works on, after Guibas and Stolfi, "Primitives for the
// manipulation of general subdivisions and the computation of Voronoi diagrams" (1985).
//
// Each edge is a pair of half-edges, one for each direction. A loop is the ring of half-edges that
// have one face on their left.
//
// The loops are kept in a list, and each has an anchor: one of its half-edges. GLU's output follows
// the list, and starts each loop at its anchor. So wherever an operation below gives a loop its
// place or its anchor, or a vertex its outgoing half-edge, any choice would make a valid mesh, but
// only this one gives Mesa's output. docs/tessellator.md has the rules in a table.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "tess/edge_order.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"
#include "tess/rings.hpp"

namespace glung::tess {

using Vertex = Index;
using HalfEdge = Index;
using LoopId = Index;
using Merges = Buffer<Merge, 16>;

inline constexpr Index absent = ~Index{0};
inline constexpr Index max_half_edges = 1U << 29;

// The two halves of edge k are 2k and 2k + 1.
inline HalfEdge twin(HalfEdge half) {
  return half ^ 1;
}

// Thrown when rounding has tangled the mesh beyond repair. It ends one attempt, inside this module.
struct Tangled {};

class Mesh {
 public:
  // Vertices 0 to 3 are the ends of two sentinel edges, far below and far above the polygon, which
  // give every real edge two neighbours on the sweep line. `loose` is a placeholder for the new
  // vertex of a split edge, until that is joined to a real one.
  static constexpr Vertex loose = 4;
  static constexpr Vertex first_point = 5;
  static constexpr HalfEdge lower_sentinel = 0;  // both run leftwards
  static constexpr HalfEdge upper_sentinel = 2;
  static constexpr LoopId no_loop = 0;

  struct Loop {
    LoopId earlier, later;  // in the list
    HalfEdge anchor;        // where output starts
    int winding;            // of the face, once the sweep has passed it
  };

  // Empties the mesh and returns room for the polygon's points.
  std::span<Point> reset(Index point_count, bool keep_edge_order);
  // Adds the contours, without their edges of no length and without any that enclose nothing.
  void add_contours(std::span<const Index> contour_ends, Merges& merges);
  // To keep the peak low, each stage of a large polygon gives its memory back when it is done.
  [[nodiscard]] bool is_large() const { return vertex_count() > 4096; }
  void release_edges();
  // Whether the half-edges, loops and vertices all agree with each other. For assertions.
  [[nodiscard]] bool is_consistent() const;

  [[nodiscard]] Index vertex_count() const { return static_cast<Index>(points_.size()); }
  [[nodiscard]] Point point(Vertex vertex) const { return points_[vertex]; }
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  // Some half-edge that leaves the vertex, or `absent` once it has none.
  [[nodiscard]] HalfEdge outgoing(Vertex vertex) const { return outgoing_[vertex]; }
  Vertex add_vertex(Point point) {
    points_.push_back(point);
    outgoing_.push_back(absent);
    return vertex_count() - 1;
  }

  [[nodiscard]] Index half_edge_count() const { return half_edges_.size(); }
  [[nodiscard]] bool exists(HalfEdge half) const { return origin(half) != absent; }
  [[nodiscard]] Vertex origin(HalfEdge half) const { return half_edges_.value(half); }
  [[nodiscard]] Vertex destination(HalfEdge half) const { return origin(twin(half)); }
  // Along the loop:
  [[nodiscard]] HalfEdge next(HalfEdge half) const { return half_edges_.next(half); }
  [[nodiscard]] HalfEdge previous(HalfEdge half) const { return half_edges_.previous(half); }
  // Round the origin. Until a vertex is swept, this order need not be that of the angles.
  [[nodiscard]] HalfEdge clockwise(HalfEdge half) const { return next(twin(half)); }
  [[nodiscard]] HalfEdge anticlockwise(HalfEdge half) const { return twin(previous(half)); }

  // Whether the origin of `a` has fewer edges than that of `b`. It counts only as far as the fewer.
  [[nodiscard]] bool has_fewer_edges(HalfEdge a, HalfEdge b) const;

  // The winding number on the half-edge's left less that on its right.
  [[nodiscard]] int winding(HalfEdge half) const {
    const int winding = edges_[half / 2].winding;
    return half % 2 == 0 ? winding : -winding;
  }
  void add_winding(HalfEdge half, int winding) {
    edges_[half / 2].winding += half % 2 == 0 ? winding : -winding;
  }

  // The edge's place in the sweep line, or 0.
  Index& slot(HalfEdge half) { return edges_[half / 2].slot; }

  [[nodiscard]] LoopId loop_id(HalfEdge half) const { return half_edges_.label(half); }
  Loop& loop_of(HalfEdge half) { return loops_[loop_id(half)]; }
  [[nodiscard]] const Loop& loop(LoopId id) const { return loops_[id]; }
  [[nodiscard]] LoopId first_loop() const { return loops_[no_loop].later; }

  // Visits one half-edge of each edge in Mesa's order, if reset() was asked to keep that. The
  // visitor may drop the edge.
  template <class Visit>
  void for_each_edge(Visit visit) {
    edge_order_.for_each(half_edge_count() / 2, [&](Index edge) {
      if (exists(2 * edge)) visit(2 * edge);
    });
  }

  // Adds an edge between two half-edges' origins, next anticlockwise of each. Returns its half-edge
  // that starts where `from` does.
  HalfEdge connect(HalfEdge from, HalfEdge to);
  // Removes an edge, and any vertex or loop that is left with none.
  void drop(HalfEdge half);
  // Ends the half-edge at `middle`, and returns the new half-edge that goes on from there.
  HalfEdge split(HalfEdge half, Vertex middle = loose);
  // Makes the origin of `absorbed` part of that of `kept`, its half-edges next anticlockwise of
  // `kept`. Returns how many those were, which is the time that it took.
  Index join(HalfEdge kept, HalfEdge absorbed);
  // Move a half-edge round its origin to lie next to another.
  void move_anticlockwise_of(HalfEdge place, HalfEdge half);
  void move_clockwise_of(HalfEdge place, HalfEdge half);
  // Shortens a loop by one half-edge. Only next(), previous() and origin() stay valid.
  void bypass(HalfEdge half) { half_edges_.bypass(half); }

 private:
  struct Edge {
    int winding;  // of the even half-edge
    Index slot;
  };

  void add_contour(Vertex first, Index count);
  void remove_null_edges(Vertex first, Index count, Merges& merges);
  void remove_flat_contour(HalfEdge half);
  HalfEdge add_edge(HalfEdge listed_before);
  void remove_edge(HalfEdge half);
  LoopId add_loop(LoopId earlier, HalfEdge anchor, int winding);
  void remove_loop(LoopId id);
  bool rewire(HalfEdge a, HalfEdge b);
  void splice(HalfEdge a, HalfEdge b);
  void detach(HalfEdge half);

  Buffer<Point, small_polygon> points_;
  Buffer<HalfEdge, small_polygon> outgoing_;
  LabelledRings half_edges_;
  Buffer<Edge, 2 * small_polygon> edges_;
  EdgeOrder edge_order_;
  Buffer<Loop, small_polygon / 2> loops_;  // a ring that starts and ends at no_loop
  HalfEdge free_edge_ = absent;            // chained through `slot`
  LoopId free_loop_ = no_loop;             // chained through `later`
  bool keeps_edge_order_ = false;
};

}  // namespace glung::tess
