// Counts crossings in a small share of the time and memory that making them takes.
#pragma once

#include <cstddef>

#include "tess/geometry.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// Whether the edges that reach to the right of `from` are sure to cross in more than `limit`
// different places. Crossings that rounding could undo or merge do not count.
bool has_more_crossings(const Mesh& mesh, Point from, const Box& box, std::size_t limit);

}  // namespace glung::tess
