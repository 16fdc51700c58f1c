#pragma once

#include <cstddef>
#include <vector>

#include "nurbs/bezier.hpp"
#include "nurbs/settings.hpp"
#include "nurbs/tile.hpp"

namespace glung::nurbs {

// One line strip: a span of a curve, or a part of one.
struct Stretch {
  std::size_t span;
  Grid samples;
};

// In rising order.
std::vector<Stretch> sample_curve(const Patches& patches, const Settings& settings);

}  // namespace glung::nurbs
