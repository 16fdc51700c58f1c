// From the caller's trim loops to the region that they keep.
#pragma once

#include <span>

#include "nurbs/region.hpp"

namespace glung::nurbs {

struct Trimmed {
  Error error = Error::none;
  Region region{};  // within the domain of the patches; empty after an error
};

// Spline trims are sampled about `spacing` apart, and used up.
Trimmed apply_trims(std::span<TrimLoop> loops, const Patches& patches, float spacing);

}  // namespace glung::nurbs
