#pragma once

#include <algorithm>
#include <cmath>

#include "base/vec.hpp"

namespace glung::cases::nurbs {

struct Deviation {
  double distance = 0;
  Vec2d at{};  // the parameters of the worst place
};

// The greatest distance so far. Those under `precision` are not told apart.
class Worst {
 public:
  explicit Worst(double precision) : precision_(precision) {}

  // A search may stop once it has come as near as this.
  [[nodiscard]] double harmless() const { return std::max(found.distance, precision_); }
  void note(double distance, Vec2d at) {
    if (std::isnan(distance)) distance = HUGE_VAL;
    if (distance > found.distance) found = {distance, at};
  }

  Deviation found;

 private:
  double precision_;
};

}  // namespace glung::cases::nurbs
