// The arithmetic of gluScaleImage's filter. Mesa adds up each output pixel in floats, tap by tap,
// with x varying fastest. Two separable passes would round differently, so we keep its sum.
#pragma once

#include <algorithm>
#include <cstddef>

#include "image/taps.hpp"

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
    if (from_ == to_) return {position, position, 1, 1};  // As below, without the wait.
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

GLU_NG_INLINE int wrap(int position, int size) {
  return position < 0 ? size - 1 : position < size ? position : 0;
}

// Adds one strip of source rows to the sums of a tile. Each column has a vector for each component,
// and one for the total weight.
struct BoxPass {
  template <class Floats, int components>
  GLU_NG_INLINE void operator()(PixelSum<Floats, components> zero) const {
    constexpr std::size_t step = components * lanes_of<Floats>;
    const BoxPass pass = *this;
    const auto y_weight = load_as<Floats>(y_weights);
    const auto z_weight = load_as<Floats>(z_weights);
    float* saved = sums;

    for (const Taps& taps : pass.columns) {
      auto sum = zero;
      Floats area{};
      if (!pass.is_first) {
        sum.load(saved);
        area = load_as<Floats>(saved + step);
      }
      const auto add = [&](const float* pixel, const Floats& weight) GLU_NG_INLINE_LAMBDA {
        sum.add(pixel, weight);
        area += weight;
      };
      const float* pixel = pass.strip + (taps.first - pass.origin) * step;
      const float* const last = pass.strip + (taps.last - pass.origin) * step;
      add(pixel, taps.first_weight * y_weight * z_weight);
      if (pixel != last) [[likely]] {
        while ((pixel += step) != last) add(pixel, y_weight * z_weight);
        add(last, taps.last_weight * y_weight * z_weight);
      }
      sum.store(saved);
      simd::store(saved + step, area);
      saved += step + lanes_of<Floats>;
    }
  }

  std::span<const Taps> columns;
  const float* y_weights;
  const float* z_weights;
  const float* strip;
  std::ptrdiff_t origin;  // The source column at which `strip` starts.
  bool is_first;
  float* sums;
};

// Turns the sums of a tile into 16-bit samples: (total + bias) / area in double precision,
// truncated. A quotient of floats is whole, or misses a whole number by 2^-42 of itself, so a
// slightly large reciprocal gives the same as Mesa's division.
struct BoxDivision {
  template <class Floats, int components>
  GLU_NG_INLINE void operator()(PixelSum<Floats, components> sum) const {
    constexpr std::size_t step = components * lanes_of<Floats>;
    const auto offset = to<double>(splat<Floats>(bias));
    const float* in = sums;
    for (std::int32_t *out = results, *end = out + columns * step; out != end; out += step) {
      sum.load(in);
      const auto reciprocal = (1 + 0x1p-46) / to<double>(load_as<Floats>(in + step));
      sum.for_each([&](const Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
        const auto mean = to<std::int32_t>((to<double>(total) + offset) * reciprocal);
        simd::store(out + at, at_most(mean, 65535));
      });
      in += step + lanes_of<Floats>;
    }
  }

  const float* sums;
  int columns;
  float bias;
  std::int32_t* results;
};

}  // namespace glung::image
