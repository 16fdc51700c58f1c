// Regions of parameter space, and cutting them along lines of constant u or v.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "base/slices.hpp"
#include "nurbs/parameters.hpp"
#include "nurbs/pool.hpp"

namespace glung::nurbs {

// A straight piece of border, with the region on its left.
struct Edge {
  Vec2f from, to;
  // A seam is made by a cut, and is sampled. The edges of trims are used as they are.
  bool seam = false;
  // Once a seam is sampled, `divided` is its extent at that time and `parts` the number of even
  // parts. If a later cut splits it, both halves keep these, and so keep their samples.
  int parts = 0;
  Interval divided{};

  // The rest is for seams.
  [[nodiscard]] Axis axis() const { return from.x == to.x ? along_v : along_u; }
  [[nodiscard]] float line() const { return coordinate(from, other(axis())); }
  [[nodiscard]] Interval extent() const {
    const float a = coordinate(from, axis());
    const float b = coordinate(to, axis());
    return {std::min(a, b), std::max(a, b)};
  }

  // Visits the samples between the ends in rising order, except any within rounding of an end.
  template <class Visit>
  void for_each_sample(Visit visit) const {
    const auto [low, high] = extent();
    const float reach = divided.rounding_reach();
    Stepper stepper(divided, parts);
    for (int i = 1; i < parts; ++i) {
      const float sample = stepper.next();
      if (sample + reach >= high) return;
      if (sample - reach > low) visit(sample);
    }
  }
};

using Edges = PooledBuffer<Edge, 8>;

// Edges in any order that together form closed loops.
using Region = std::span<Edge>;

// Four seams, counter-clockwise from the lowest corner.
inline std::array<Edge, 4> border_of(const Box& box) {
  const auto [u, v] = box;
  return {
      Edge{{u.low, v.low}, {u.high, v.low}, true}, Edge{{u.high, v.low}, {u.high, v.high}, true},
      Edge{{u.high, v.high}, {u.low, v.high}, true}, Edge{{u.low, v.high}, {u.low, v.low}, true}};
}

Box bounds(std::span<const Edge> edges);
double area(std::span<const Edge> edges);

// An edge that a cut went through.
struct SplitEdge {
  Edge edge;
  Vec2f at;
};

// The parts of a region below and above `position` on `axis`, each closed by seams. If all of it is
// on one side, that part is the region itself and not a copy.
class Cut : public Pooled {
 public:
  Cut(Region region, Axis axis, float position);

  Region low, high;
  PooledBuffer<SplitEdge, 4> split_edges;

 private:
  std::array<Edges, 2> parts_;
};

// Leaves what is within the box.
void clip(Edges& region, const Box& box);

// A region's edges in order, loop by loop. Loops that touch are kept apart.
class Loops : public Pooled {
 public:
  explicit Loops(std::span<const Edge> region);

  Region all() { return edges_; }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_slice(edges_, ends_, visit);
  }

 private:
  Edges edges_;
  PooledBuffer<std::size_t, 8> ends_;
};

}  // namespace glung::nurbs
