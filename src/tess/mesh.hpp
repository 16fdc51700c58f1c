// The planar graph that the sweep works on, after Guibas and Stolfi, "Primitives for the
// manipulation of general subdivisions and the computation of Voronoi diagrams" (1985).
//
// A dart is an edge with a direction, and a loop is the ring of darts that have one face on their
// left. GLU's output follows the order in which loops came to be, and starts at darts that the
// changes below single out. Those choices look arbitrary, but each is needed to match Mesa.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "tess/edge_order.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"
#include "tess/rings.hpp"

namespace glung::tess {

using Vertex = Index;
using Dart = Index;
using LoopId = Index;
using Merges = Buffer<Merge, 16>;

inline constexpr Index absent = ~Index{0};
inline constexpr Index max_darts = 1U << 29;

inline Dart reverse(Dart dart) {
  return dart ^ 1;
}

// Thrown when rounding has tangled the mesh beyond repair. It ends one attempt, inside this module.
struct Derailed {};

class Mesh {
 public:
  // Vertices 0 to 3 are the ends of two edges that fence the polygon in from below and above.
  // `loose` stands for the middle of an edge just cut, until that is joined to a real vertex.
  static constexpr Vertex loose = 4;
  static constexpr Vertex first_point = 5;
  static constexpr Dart lower_fence = 0;  // both run leftwards
  static constexpr Dart upper_fence = 2;
  static constexpr LoopId no_loop = 0;

  struct Loop {
    LoopId earlier, later;
    Dart anchor;  // where output starts
    int winding;
  };

  // Empties the mesh and returns room for the polygon's points.
  std::span<Point> reset(Index point_count, bool keep_edge_order);
  // Adds the contours, without their edges of no length and without any that enclose nothing.
  void add_contours(std::span<const Index> contour_ends, Merges& merges);
  void release_edges();

  [[nodiscard]] Index vertex_count() const { return static_cast<Index>(points_.size()); }
  [[nodiscard]] Point point(Vertex vertex) const { return points_[vertex]; }
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  // Some dart that leaves the vertex, or `absent` once it has none.
  [[nodiscard]] Dart lead(Vertex vertex) const { return leads_[vertex]; }
  Vertex add_vertex(Point point) {
    points_.push_back(point);
    leads_.push_back(absent);
    return vertex_count() - 1;
  }

  [[nodiscard]] Index dart_count() const { return darts_.size(); }
  [[nodiscard]] bool exists(Dart dart) const { return origin(dart) != absent; }
  [[nodiscard]] Vertex origin(Dart dart) const { return darts_.value(dart); }
  [[nodiscard]] Vertex head(Dart dart) const { return origin(reverse(dart)); }
  [[nodiscard]] Dart next(Dart dart) const { return darts_.next(dart); }
  [[nodiscard]] Dart previous(Dart dart) const { return darts_.previous(dart); }
  [[nodiscard]] Dart clockwise(Dart dart) const { return next(reverse(dart)); }
  [[nodiscard]] Dart anticlockwise(Dart dart) const { return reverse(previous(dart)); }

  // Compares two darts' origins, in the time of the smaller.
  [[nodiscard]] bool has_fewer_edges(Dart a, Dart b) const;

  // The winding number on the dart's left less that on its right.
  [[nodiscard]] int winding(Dart dart) const {
    const int winding = edges_[dart / 2].winding;
    return dart % 2 == 0 ? winding : -winding;
  }
  void add_winding(Dart dart, int winding) {
    edges_[dart / 2].winding += dart % 2 == 0 ? winding : -winding;
  }

  // The edge's place in the sweep line, or 0.
  Index& slot(Dart dart) { return edges_[dart / 2].slot; }

  [[nodiscard]] LoopId loop_id(Dart dart) const { return darts_.label(dart); }
  Loop& loop_of(Dart dart) { return loops_[loop_id(dart)]; }
  [[nodiscard]] const Loop& loop(LoopId id) const { return loops_[id]; }
  [[nodiscard]] LoopId first_loop() const { return loops_[no_loop].later; }

  // Visits one dart of each edge in Mesa's order, if reset() was asked to keep that. The visitor
  // may drop the edge.
  template <class Visit>
  void for_each_edge(Visit visit) {
    edge_order_.for_each(dart_count() / 2, [&](Index edge) {
      if (exists(2 * edge)) visit(2 * edge);
    });
  }

  // Adds an edge between two darts' origins, next anticlockwise of each. Returns its dart that
  // starts where `from` does.
  Dart link(Dart from, Dart to);
  void drop(Dart dart);
  // Ends the dart at `middle`, and returns the new dart that goes on from there.
  Dart cut(Dart dart, Vertex middle = loose);
  // Makes the origin of `absorbed` part of that of `kept`, its darts next anticlockwise of `kept`.
  void join(Dart kept, Dart absorbed);
  // Move a dart round its origin to lie next to another.
  void move_anticlockwise_of(Dart place, Dart dart);
  void move_clockwise_of(Dart place, Dart dart);
  // Shortens a loop by one dart. Only next(), previous() and origin() stay valid.
  void bypass(Dart dart) { darts_.bypass(dart); }

 private:
  struct Edge {
    int winding;  // of the even dart
    Index slot;
  };

  void add_contour(Vertex first, Index count);
  void remove_null_edges(Vertex first, Index count, Merges& merges);
  void remove_flat_contour(Dart dart);
  Dart add_edge(Dart listed_before);
  void remove_edge(Dart dart);
  LoopId add_loop(LoopId earlier, Dart anchor, int winding);
  void remove_loop(LoopId id);
  bool rewire(Dart a, Dart b);
  void splice(Dart a, Dart b);
  void detach(Dart dart);

  Buffer<Point, small_polygon> points_;
  Buffer<Dart, small_polygon> leads_;
  Rings darts_;
  Buffer<Edge, 2 * small_polygon> edges_;
  EdgeOrder edge_order_;
  Buffer<Loop, small_polygon / 2> loops_;  // a ring that starts and ends at no_loop
  Dart free_edge_ = absent;                // chained through `slot`
  LoopId free_loop_ = no_loop;             // chained through `later`
  bool keeps_edge_order_ = false;
};

}  // namespace glung::tess
