// Regions of parameter space, and cutting them along lines of constant u or v.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "nurbs/edge.hpp"

namespace glung::nurbs {

// Edges in any order that together form closed loops.
using Region = std::vector<Edge>;

// An edge that a cut went through.
struct Severed {
  Edge edge;
  Vec2f at;
};

// Four seams, counter-clockwise from the lowest corner.
std::array<Edge, 4> border_of(const Box& box);

Box bounds(std::span<const Edge> edges);
double area(std::span<const Edge> edges);

// The parts below and above `position` on `axis`, each closed by seams.
std::array<Region, 2> cut(Region region, Axis axis, float position,
                          std::vector<Severed>* severed = nullptr);

Region clip(Region region, const Box& box);

// Puts the edges in order, loop by loop, and returns where each loop ends. Loops that touch are
// kept apart.
std::vector<std::size_t> chain(Region& region);

}  // namespace glung::nurbs
