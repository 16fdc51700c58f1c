// Sorts points from left to right. They are dealt into buckets by x until few are left in each.
// Those are ranked by coarse keys, and an insertion sort does the rest.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

class PointSort {
 public:
  // Sorts indices of points that lie in the box, and returns whether any two are in one place.
  // Those keep their order, unless they are part of a great crowd.
  bool sort(std::span<Index> vertices, std::span<const Point> points, const Box& box);

  void release() {
    spare_.release();
    bucket_ends_.release();
  }

 private:
  void sort_roughly(std::span<Index> vertices, const Box& box, std::size_t depth);
  void sort_by_insertion(std::span<Index> vertices);

  std::span<const Point> points_;
  bool found_ties_ = false;
  Buffer<Index, small_polygon> spare_;
  Buffer<Index, small_polygon / 4> bucket_ends_;
};

}  // namespace glung::tess
