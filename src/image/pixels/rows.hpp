// Rows of samples in memory order. Strips take time to set up, and need rows to fill their lanes,
// so small and low images are filtered from these instead, with a pixel in each vector. Its spare
// lanes hold what follows the pixel, and their results are overwritten.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "image/pixels/region.hpp"

namespace glung::image {

// Whether a pixel in each vector is faster than strips, by a rule fitted to timings.
inline bool suits_pixels(const Source& source, const Extent& to) {
  // Beyond this, a few whole rows of samples take too much memory.
  if (std::max(source.size.width, to.width) > 1 << 16) return false;
  // Each strip has a cost of its own, and the more components, the more rows it needs to pay.
  const std::int64_t excess_rows = std::int64_t{2} * to.height - 3 - source.pixel.components;
  if (excess_rows <= 0) return true;
  const int excess_width = (source.size.width + to.width) / 2 - (lane_count() == max_lanes ? 1 : 4);
  return excess_rows * excess_width <= 32;
}

// How many rows of that length go at a time: enough that short ones are worth a call.
inline int rows_at_a_time(std::size_t samples) {
  return std::max(512 >> std::bit_width(samples), 1);
}

// Holds a few rows of an image. As in a strip, a row has one more pixel at each end, where 16-bit
// samples wrap around and natural ones are zero.
class RowReader {
 public:
  GLU_NG_INLINE RowReader(const Source& source, SampleRange range, int most_held)
      : source_(source),
        range_(range),
        stride_((source.size.width + std::size_t{2}) * source.pixel.components),
        capacity_(std::min(std::max(rows_at_a_time(stride_), most_held), source.size.height)),
        samples_(capacity_ * stride_ + pixel_lanes) {
    if (range == SampleRange::natural) std::fill_n(samples_.data(), capacity_ * stride_, 0.0F);
    simd::store(samples_.data() + capacity_ * stride_, PixelFloats{});
  }

  GLU_NG_INLINE void hold(int first, int last, int z = 0) {
    if (first < held_.y || last >= end_of_held() || z != held_.z) read(first, z);
  }

  int end_of_held() const { return held_.y + held_.rows; }

  // One of those that are held, from column -1.
  const float* row(int y) const { return samples_.data() + (y - held_.y) * stride_; }

 private:
  void read(int y, int z);

  const Source& source_;
  SampleRange range_;
  std::size_t stride_;
  int capacity_;
  Region held_ = {{}, 0, 0};
  Scratch<float> samples_;
};

// Takes an image's rows in order.
class RowWriter {
 public:
  GLU_NG_INLINE RowWriter(const Target& target, SampleRange range)
      : target_(target),
        range_(range),
        stride_(static_cast<std::size_t>(target.size.width) * target.pixel.components),
        capacity_(rows_at_a_time(stride_)),
        samples_(capacity_ * stride_ + pixel_lanes) {}

  float* next_row() const { return samples_.data() + waiting_.rows * stride_; }

  GLU_NG_INLINE void finish_row() {
    const int y = waiting_.y + ++waiting_.rows;
    const bool ends_slice = y == target_.size.height;
    if (waiting_.rows < capacity_ && !ends_slice) return;
    encode_region(target_, range_, waiting_, samples_.data(), stride_);
    waiting_ = {waiting_.columns, ends_slice ? 0 : y, 0, waiting_.z + (ends_slice ? 1 : 0)};
  }

 private:
  const Target& target_;
  SampleRange range_;
  std::size_t stride_;
  int capacity_;
  Region waiting_ = {{0, target_.size.width}, 0, 0};
  Scratch<float> samples_;
};

}  // namespace glung::image
