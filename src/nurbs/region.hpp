// Regions of parameter space, and cutting them along lines of constant u or v.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "nurbs/bezier.hpp"

namespace glung::nurbs {

// A straight piece of border, with the region on its left.
struct Edge {
  Vec2f from, to;
  // A seam is made by a cut, and is sampled. The edges of trims are used as they are.
  bool seam = false;
  // The even parts that the seam was divided into, if it has been. What is left of it after further
  // cuts keeps those samples.
  int parts = 0;
  Interval divided{};

  // These two are for seams.
  [[nodiscard]] Axis axis() const { return from.x == to.x ? along_v : along_u; }
  [[nodiscard]] Interval extent() const;
};

// Edges in any order that together form closed loops.
using Region = std::vector<Edge>;

// Where a cut ends on a seam that was already divided. The neighbour across that seam needs a
// vertex there too.
struct Junction {
  Axis axis;  // of the seam
  float line, position;

  friend bool operator<(const Junction& a, const Junction& b) {
    if (a.axis != b.axis) return a.axis < b.axis;
    return a.line != b.line ? a.line < b.line : a.position < b.position;
  }
};

// The distance below which floats within `span` are told apart by rounding alone.
float resolution(Interval span);

// Four seams, counter-clockwise from the lowest corner.
std::array<Edge, 4> border_of(const Box& box);

Box bounds(std::span<const Edge> edges);
double area(std::span<const Edge> edges);

// The parts below and above `position` on `axis`, each closed by seams.
std::array<Region, 2> cut(Region region, Axis axis, float position,
                          std::vector<Junction>& junctions);

Region clip(Region region, const Box& box);

// Puts the edges in order, loop by loop, and returns where each loop ends. Loops that touch are
// kept apart.
std::vector<std::size_t> chain(Region& region);

}  // namespace glung::nurbs
