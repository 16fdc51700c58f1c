#pragma once

#include "nurbs/region.hpp"

namespace glung::nurbs {

// The inner points of an interval in even parts, rising. Mesa adds up its steps; so does this,
// unless the rounding errors could add up to half a step.
class Stepper {
 public:
  Stepper(Interval span, int parts)
      : low_(span.low),
        step_(span.length() / static_cast<float>(parts)),
        adds_(static_cast<float>(parts) * resolution(span) <= step_) {}

  float next() {
    ++count_;
    return position_ = adds_ ? position_ + step_ : low_ + static_cast<float>(count_) * step_;
  }

 private:
  float low_, step_;
  bool adds_;
  float position_ = low_;
  int count_ = 0;
};

}  // namespace glung::nurbs
