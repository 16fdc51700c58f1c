// The plane sweep of Eric Veach's tessellator (1994), which cuts a polygon into monotone regions
// and gives each its winding number. It expects rounding to put edges out of order, and mends the
// mesh wherever two neighbours on the sweep line disagree with their coordinates.
//
// The line moves from left to right, and stops at each vertex, which is then the event. The event's
// left edges are those that end there, and its right edges those that start there. A gap is the
// space between two neighbours on the line. Between events:
//  - every edge that the line meets is on it, in order from bottom to top, and no other edge is;
//  - no two neighbours cross or touch, as far as rounded arithmetic can tell;
//  - every vertex behind the line has an edge to its right, if only a provisional one.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/buffer.hpp"
#include "tess/mesh.hpp"
#include "tess/sweep_line.hpp"
#include "tess/vertex_order.hpp"

namespace glung::tess {

// Thrown when a polygon has more than max_crossings.
struct TooManyCrossings {};

class Sweep {
 public:
  explicit Sweep(Mesh& mesh) : mesh_(mesh) {}

  using FindCrossing = Point (*)(const Segment& upper, const Segment& lower);

  // The mesh must hold the points, all within the box, and nothing else.
  void run(std::span<const Index> contour_ends, WindingRule rule, const Box& box,
           FindCrossing find_crossing);
  // Gives back the memory that only run() needs.
  void release();

  // Only the sources are filled in. Crossing k is the k-th vertex after the polygon's own.
  std::span<Crossing> crossings() { return crossings_; }
  [[nodiscard]] std::span<const Merge> merges() const { return merges_; }
  // Whether any edges touched, overlapped or came out of order, as against simply crossing. If
  // not, only a bend can have spoilt the result.
  [[nodiscard]] bool made_repairs() const { return made_repairs_; }
  // Twice the largest area that an edge has passed over in being bent through a vertex.
  [[nodiscard]] double largest_bend() const { return largest_bend_; }

 private:
  struct Event {
    Point point;
    Vertex vertex;

    // The standard heap puts its greatest first.
    bool operator<(const Event& other) const { return !precedes(point, other.point); }
  };

  // In sweep.cpp: the events, one by one.
  [[nodiscard]] bool is_crossing_next() const;
  Vertex pop_vertex();
  bool take_event();
  void merge(HalfEdge kept, HalfEdge absorbed);
  void check_right_edges(Slot upper, Slot highest, Slot lowest);
  bool pass_through();
  void visit();
  void visit_start();
  void visit_end(Slot upper, HalfEdge top_left, HalfEdge bottom_left);
  Slot edge_over_left_edges(Slot left_edge);
  HalfEdge close_left_edges(Slot top);
  void open_right_edges(Slot upper, HalfEdge first, HalfEdge end, HalfEdge top_left);
  Slot insert_right_edges(Slot upper, HalfEdge first, HalfEdge end, HalfEdge top_left);
  [[gnu::noinline]] void insert_many(Slot upper, HalfEdge first, std::size_t count);
  Slot insert(Slot upper, HalfEdge leftward);
  [[nodiscard]] bool belongs_under(const ActiveEdge& edge, HalfEdge leftward,
                                   const Segment& ends) const;
  void replace_provisional(Slot slot, HalfEdge leftward);
  void drop_slivers();
  bool has_inside_sentinel();

  // In repairs.cpp: neighbours that cross, touch or coincide.
  Slot mark_unchecked(Slot highest, Slot lowest);
  void check_gaps(Slot upper);
  Slot mend_gap(Slot upper);
  bool mend_left_ends(Slot upper);
  void mend_right_ends(Slot upper);
  std::optional<Slot> mend_crossing(Slot upper);
  void check_crossing_limit() const;
  void add_crossing(Slot upper, Point point);
  Slot bend_upper_through_event(Slot upper);
  Slot bend_lower_through_event(Slot upper);
  HalfEdge split(Slot slot, HalfEdge half, Point point, Vertex middle = Mesh::loose);
  void fuse(Slot upper, HalfEdge dropped);

  [[nodiscard]] Segment ends_of(HalfEdge leftward) const {
    return {mesh_.point(mesh_.destination(leftward)), mesh_.point(mesh_.origin(leftward))};
  }
  Vertex left_end(Slot slot) { return mesh_.destination(line_[slot].leftward); }
  Vertex right_end(Slot slot) { return mesh_.origin(line_[slot].leftward); }
  Slot above(Slot slot) { return line_[slot].above; }
  Slot below(Slot slot) { return line_[slot].below; }

  // Whether two neighbours keep apart up to their right ends, which may be one vertex.
  [[nodiscard]] bool is_clear(const ActiveEdge& upper, const ActiveEdge& lower) const {
    return !right_ends_clash(upper.ends, lower.ends) ||
           mesh_.origin(upper.leftward) == mesh_.origin(lower.leftward);
  }

  void note_bend(const Segment& ends, Point point) {
    largest_bend_ = std::max(largest_bend_, std::abs(doubled_area(point, ends.left, ends.right)));
  }

  void remove(Slot slot) {
    mesh_.slot(line_[slot].leftward) = SweepLine::outside;
    line_.remove(slot);
  }

  // Whether keeping to Mesa's order has become too slow. See `patience_`.
  [[nodiscard]] bool is_impatient() const { return patience_ < 0; }

  // The sweep is done with an edge. The loop below it takes the gap's winding number.
  void close_region(HalfEdge leftward, int winding) {
    Mesh::Loop& loop = mesh_.loop_of(leftward);
    loop.anchor = leftward;
    loop.winding = winding;
  }

  Mesh& mesh_;
  SweepLine line_;
  VertexOrder order_;
  const Vertex* next_point_ = nullptr;
  Buffer<Event, 8> waiting_crossings_;  // a heap
  Buffer<Crossing, 4> crossings_;
  Merges merges_;
  Box box_{};
  std::size_t point_count_ = 0;
  WindingRule rule_ = WindingRule::odd;
  FindCrossing find_crossing_ = nullptr;
  Vertex event_ = 0;
  Point here_{};  // the event's point
  // Rounding can make an edge cross its neighbour again each time that it is split, without end.
  // So splits are rationed, and more tightly so are crossings within `closeness_` of the event.
  std::uint64_t splits_left_ = 0;
  std::uint64_t close_crossings_left_ = 0;
  double closeness_ = 0;
  // Mesa's order takes quadratic time where thousands of edges end in one point or lie on one line.
  // That work is charged to this. When it runs out, the sweep takes the quick way, which covers the
  // same region with triangles in another order.
  std::int64_t patience_ = 0;
  double largest_bend_ = 0;
  bool made_repairs_ = false;
};

}  // namespace glung::tess
