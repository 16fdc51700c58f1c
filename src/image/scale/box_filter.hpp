// The arithmetic of gluScaleImage's filter. Mesa adds up each output pixel in floats, tap by tap,
// with x varying fastest. Two separable passes would round differently, so we keep its sum.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "image/pixels/pixel_sum.hpp"
#include "image/pixels/taps.hpp"

namespace glung::image {

// Mesa's floats cannot hold the centres of pixels further out.
inline constexpr int longest_in_floats = 1 << 23;

// The taps of each output position along an axis. They may overhang the source by a pixel.
template <class Real>
class BoxAxis {
 public:
  GLU_NG_INLINE BoxAxis(int from, int to)
      : from_(from),
        to_(to),
        ratio_(static_cast<Real>(from) / static_cast<Real>(to)),
        radius_(from > to ? ratio_ / 2 : Real{0.5}) {}

  GLU_NG_INLINE Taps operator[](int position) const {
    if (from_ == to_) return {position, position, 1, 1};  // What the rest would give, but sooner.
    const Real centre = ratio_ * (static_cast<Real>(position) + Real{0.5});
    const Real low = centre - radius_;
    const Real high = centre + radius_;
    const int first = static_cast<int>(low) - (low < 0 ? 1 : 0);
    const int whole = static_cast<int>(high);
    const int last = std::min(whole - (static_cast<Real>(whole) == high ? 1 : 0), from_);
    return {first, last, static_cast<float>(std::min(high, static_cast<Real>(first + 1)) - low),
            static_cast<float>(high - static_cast<Real>(last))};
  }

 private:
  int from_;
  int to_;
  Real ratio_;
  Real radius_;
};

// The taps of every output position along each axis.
class Boxes {
 public:
  Boxes(const Extent& from, const Extent& to);

  std::span<const Taps> x() const { return axes_[0]; }
  std::span<const Taps> y() const { return axes_[1]; }
  std::span<const Taps> z() const { return axes_[2]; }

 private:
  Scratch<Taps> taps_;
  std::array<std::span<Taps>, 3> axes_;
};

// Whether each box's weights add up to exactly 1, as they do in the usual enlargement to a power of
// two. They then have 12 bits on each axis, so their products are exact.
inline bool has_unit_areas(const Extent& from, const Extent& to) {
  const auto is_exact = [](int a, int b) { return a <= b && a < 1 << 12 && (a << 11) % b == 0; };
  return is_exact(from.width, to.width) && is_exact(from.height, to.height) &&
         from.depth == to.depth;
}

GLU_NG_INLINE int wrap(int position, int size) {
  return position < 0 ? size - 1 : position < size ? position : 0;
}

// Adds one row or strip of samples to the sums of some columns. Each has a PixelSum, and then a
// vector for the total weight. The last pass gives 16-bit samples in place of the sums.
template <class Result>
struct BoxPass {
  enum class Finish { save, divide, round };

  template <class Sum>
  GLU_NG_INLINE void operator()(const Sum& zero, std::size_t step) const {
    if (results == nullptr) return run<Finish::save>(zero, step);
    has_unit_areas ? run<Finish::round>(zero, step) : run<Finish::divide>(zero, step);
  }

  template <Finish finish, class Floats, int vectors>
  GLU_NG_INLINE void run(PixelSum<Floats, vectors> zero, std::size_t step) const {
    const BoxPass pass = *this;  // Stores could change the original, for all the compiler knows.
    const auto y_weight = load_as<Floats>(y_weights);
    const auto z_weight = load_as<Floats>(z_weights);
    float* saved = sums;
    Result* out = results;

    for (const Taps& taps : pass.columns) {
      auto sum = zero;
      Floats area{};
      if (!pass.is_first) {
        sum.load(saved);
        area = load_as<Floats>(saved + sum.floats);
      }
      const auto add = [&](const float* pixel, const Floats& weight) GLU_NG_INLINE_LAMBDA {
        sum.add(pixel, weight);
        area += weight;
      };
      const float* pixel = pass.samples + (taps.first - pass.origin) * step;
      const float* const last = pass.samples + (taps.last - pass.origin) * step;
      add(pixel, taps.first_weight * y_weight * z_weight);
      if (pixel != last) [[likely]] {
        while ((pixel += step) != last) add(pixel, y_weight * z_weight);
        add(last, taps.last_weight * y_weight * z_weight);
      }
      if constexpr (finish == Finish::save) {
        sum.store(saved);
        simd::store(saved + sum.floats, area);
      } else {
        finish == Finish::round ? round(sum, out) : divide(sum, area, out);
        out += step;
      }
      saved += sum.floats + sum.lanes;
    }
  }

  // (total + 0.5) / area in double precision, truncated. A quotient of floats is whole, or misses a
  // whole number by 2^-42 of itself, so a slightly large reciprocal gives the same as Mesa's
  // division.
  template <class Sum, class Floats>
  GLU_NG_INLINE static void divide(Sum& sum, const Floats& area, Result* out) {
    const auto reciprocal = (1 + 0x1p-46) / to<double>(area);
    sum.for_each([&](const Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
      const auto mean = to<std::int32_t>((to<double>(total) + 0.5) * reciprocal);
      simd::store(out + at, to<Result>(at_most(mean, 65535)));
    });
  }

  // The same for an area of 1.
  template <class Sum>
  GLU_NG_INLINE static void round(Sum& sum, Result* out) {
    sum.for_each([&](const auto& total, std::size_t at)
                     GLU_NG_INLINE_LAMBDA { simd::store(out + at, to<Result>(rounded(total))); });
  }

  std::span<const Taps> columns;
  const void* y_weights;  // These two are vectors.
  const void* z_weights;
  const float* samples;
  std::ptrdiff_t origin;  // The source column at which `samples` start.
  bool is_first;
  float* sums;
  Result* results;  // Given in the last pass only.
  bool has_unit_areas = false;
};

}  // namespace glung::image
