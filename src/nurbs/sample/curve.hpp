// Divides a curve into line strips.
#pragma once

#include <cstddef>

#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

// One line strip: a span of a curve, or a part of one.
struct Stretch {
  std::size_t span;
  Grid samples;
};

struct CurveLayout {
  CurveLayout(const Patches& patches, const Settings& settings);

  // A mesh of it has no fewer, unless some coincide.
  [[nodiscard]] std::size_t least_vertices() const;

  Buffer<Stretch, 32> stretches;  // in rising order
};

}  // namespace glung::nurbs
