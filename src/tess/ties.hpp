// Where several vertices lie in one place, the first in the sweep's order survives and the others
// are merged into it. That shows in the output, so we have to order them as Mesa's sort does.
#pragma once

#include <span>

#include "tess/polygon.hpp"

namespace glung::tess {

// Makes the exchanges of Mesa's randomised, descending quicksort, down to the short ranges that it
// finishes with a stable sort. So a stable sort afterwards gives Mesa's order. `ranks` holds each
// vertex's place in the sweep, which is the same for vertices that coincide.
void shuffle_as_mesa(std::span<Index> vertices, std::span<const Index> ranks);

}  // namespace glung::tess
