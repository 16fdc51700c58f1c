// Divides a curve into line strips.
#pragma once

#include <cstddef>

#include "nurbs/error.hpp"
#include "nurbs/pool.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

// A span of a curve, or a part of one made by halving.
struct LineStrip {
  std::size_t span;
  Grid samples;
};

using LineStrips = PooledBuffer<LineStrip, 4>;

// Appends them in rising order.
Error sample_curve(const Patches& patches, const Settings& settings, LineStrips& strips);

}  // namespace glung::nurbs
