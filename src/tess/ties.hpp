// Coincident vertices come out of Mesa's randomised, descending quicksort in an order that shows
// in the output.
#pragma once

#include <span>

#include "tess/polygon.hpp"

namespace glung::tess {

// Coincident vertices have one rank.
struct Ranked {
  Index rank;
  Index vertex;
};

// Makes that quicksort's exchanges, down to the ranges that Mesa sorts stably.
void shuffle_as_mesa(std::span<Ranked> items);

}  // namespace glung::tess
