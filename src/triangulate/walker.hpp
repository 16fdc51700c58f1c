#pragma once

#include <algorithm>

#include "triangulate/common.hpp"

namespace glung::triangulate {

// A place on a contour, which goes round it forwards if the direction is 1, or backwards if -1.
class Walker {
 public:
  Walker(std::span<const Point> contour, Index start, int direction)
      : points_(contour.data()),
        count_(static_cast<Index>(contour.size())),
        step_(direction < 0 ? count_ - 1 : 1),
        index_(start) {}

  [[nodiscard]] Index index() const { return index_; }
  [[nodiscard]] Point point() const { return points_[index_]; }
  [[nodiscard]] Walker next() const {
    Walker next = *this;
    next.index_ = std::min(index_ + step_, index_ + step_ - count_);  // huge if it is negative
    return next;
  }

 private:
  const Point* points_;
  Index count_, step_, index_;
};

}  // namespace glung::triangulate
