#pragma once

#include <vector>

#include "tess/polygon.hpp"
#include "tools/cases/tessellation/shapes.hpp"

namespace glung::test {

// Contours as tess::Polygon takes them.
struct Flattened {
  explicit Flattened(const cases::Contours& contours) {
    for (const cases::Contour& contour : contours) {
      for (const cases::Position& p : contour) points.push_back({p[0], p[1], p[2]});
      ends.push_back(static_cast<tess::Index>(points.size()));
    }
  }

  std::vector<Vec3d> points;
  std::vector<tess::Index> ends;
};

}  // namespace glung::test
