// Estimates the number of crossings, so that a polygon with too many is refused before gigabytes
// have gone into making them.
#pragma once

#include <cstddef>

#include "tess/geometry.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// Whether the edges that reach to the right of `from` cross in more than `limit` different places.
// The answer comes from a sample, and is true only if that is clear by four standard deviations.
bool has_more_crossings(const Mesh& mesh, Point from, const Box& box, std::size_t limit);

}  // namespace glung::tess
