// The arithmetic with which gluBuild2DMipmaps resizes. Mesa sums each output pixel in floats, in
// this order: its first row, its last row, the two ends of each inner row (added to each other
// first), and then the middles of the inner rows. A pixel one column wide is summed from top to
// bottom. We do the same in every lane.
#pragma once

#include <cstddef>
#include <span>

#include "image/pixels/pixel_sum.hpp"
#include "image/pixels/taps.hpp"

namespace glung::image {

// The taps of each output position along an axis.
class AreaAxis {
 public:
  // The ratio is exact, since `to` is a power of two.
  GLU_NG_INLINE AreaAxis(int from, int to)
      : ratio_(static_cast<double>(from) / to), is_whole_((from & (to - 1)) == 0) {}

  GLU_NG_INLINE Taps operator[](int position) const {
    const Border low = border(position);
    const Border high = border(position + 1);
    const float first_weight = (low.pixel == high.pixel ? high.fraction : 1.0F) - low.fraction;
    return {low.pixel, high.pixel, first_weight, high.fraction};
  }

 private:
  struct Border {
    int pixel;
    float fraction;
  };

  // A border between two pixels is the end of the left one, unless all the borders are such.
  GLU_NG_INLINE Border border(int i) const {
    const double at = i * ratio_;
    int pixel = static_cast<int>(at);
    if (!is_whole_ && pixel == at && i != 0) --pixel;
    return {pixel, static_cast<float>(at - pixel)};
  }

  double ratio_;
  bool is_whole_;
};

inline bool has_last_row(const Taps& rows, const Extent& source) {
  return rows.count() > 1 && rows.last < source.height;
}

inline float area_of_output_pixel(const Extent& from, const Extent& to) {
  const auto ratio = [](int a, int b) { return static_cast<float>(a) / static_cast<float>(b); };
  return ratio(from.width, to.width) * ratio(from.height, to.height);
}

// Adds up to three rows or strips of samples to the sums of some columns. A null one is left out.
struct AreaPass {
  template <class Sum>
  GLU_NG_INLINE void operator()(const Sum& zero, std::size_t step) const {
    // The two usual passes get loops of their own, from which the compiler drops the tests. It
    // knows that no store changes a copy.
    const AreaPass pass = *this;
    if (pass.first_row != nullptr && pass.last_row != nullptr && pass.is_last) {
      if (pass.inner_ends == nullptr && pass.inner_middle == nullptr) return run(pass, zero, step);
      if (pass.inner_ends != nullptr && pass.inner_middle != nullptr) return run(pass, zero, step);
    }
    run(pass, zero, step);
  }

  template <class Floats, int vectors>
  GLU_NG_INLINE static void run(const AreaPass& pass, PixelSum<Floats, vectors> zero,
                                std::size_t step) {
    const auto top_weight = load_as<Floats>(pass.first_weights);
    const auto bottom_weight = load_as<Floats>(pass.last_weights);
    float* saved = pass.sums;
    for (const Taps& taps : pass.columns) {
      auto sum = zero;
      if (pass.first_row == nullptr) sum.load(saved);
      pass.add_column(sum, taps, step, top_weight, bottom_weight);
      if (pass.is_last) {
        sum.for_each([&](Floats& total, std::size_t) GLU_NG_INLINE_LAMBDA { total /= pass.area; });
      }
      sum.store(saved);
      saved += step;
    }
  }

  template <class Sum, class Floats>
  GLU_NG_INLINE void add_column(Sum& sum, const Taps& taps, std::size_t step,
                                const Floats& top_weight, const Floats& bottom_weight) const {
    const std::size_t left = (taps.first - origin) * step, right = (taps.last - origin) * step;
    const auto add_middle = [&](const float* row, const Floats& weight) GLU_NG_INLINE_LAMBDA {
      for (std::size_t at = left + step; at < right; at += step) sum.add(row + at, weight);
    };
    const auto add_row = [&](const float* row, const Floats& weight) GLU_NG_INLINE_LAMBDA {
      sum.add(row + left, taps.first_weight * weight);
      if (left == right) return;
      add_middle(row, weight);
      sum.add(row + right, taps.last_weight * weight);
    };

    if (first_row != nullptr) add_row(first_row, top_weight);
    if (left == right) {
      if (inner_ends != nullptr) add_row(inner_ends, splat<Floats>(1.0F));
      if (is_last && last_row != nullptr) add_row(last_row, bottom_weight);
      return;
    }
    if (first_row != nullptr && last_row != nullptr) add_row(last_row, bottom_weight);
    if (inner_ends != nullptr) {
      sum.for_each([&](Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
        total += load_as<Floats>(inner_ends + left + at) * taps.first_weight +
                 load_as<Floats>(inner_ends + right + at) * taps.last_weight;
      });
    }
    if (inner_middle != nullptr) add_middle(inner_middle, splat<Floats>(1.0F));
  }

  std::span<const Taps> columns;
  int origin;                 // The source column at which the rows start.
  const void* first_weights;  // These two are vectors.
  const void* last_weights;
  float area;
  float* sums;
  const float* first_row = nullptr;  // Given in the first pass only.
  const float* last_row = nullptr;
  const float* inner_ends = nullptr;
  const float* inner_middle = nullptr;
  bool is_last = false;
};

}  // namespace glung::image
