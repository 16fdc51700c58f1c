// Here a vector holds the components of one pixel, and the boxes are summed one after the other.
// The sums are made from unsigned bytes or shorts, into shorts. Other types go through copies.
#include "image/scale/thin_images.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "image/pixels/convert.hpp"
#include "image/scale/box_taps.hpp"

namespace glung::image {
namespace {

using PixelInts = simd::Vector<std::int32_t, 4>;
using PixelFloats = simd::Vector<float, 4>;

template <class Element, int components>
GLU_NG_INLINE PixelFloats load_samples(const std::byte* row, int x) {
  const std::byte* const pixel = row + std::ptrdiff_t{x} * components * sizeof(Element);
  const auto element = [&](int c) {
    return c < components ? load_as<Element>(pixel + c * sizeof(Element)) : 0;
  };
  const auto samples = to<float>(PixelInts{element(0), element(1), element(2), element(3)});
  return sizeof(Element) == 1 ? samples * 257.0F : samples;
}

template <class Element, int components>
GLU_NG_INLINE PixelInts box_mean(const Source& source, const Taps& xs, const Taps& ys,
                                 double bias) {
  PixelFloats sum{};
  float area = 0;
  for (int y = ys.first; y <= ys.last; ++y) {
    const std::byte* const row = source.row(wrap(y, source.size.height));
    const auto add = [&](int x, float weight) GLU_NG_INLINE_LAMBDA {
      sum += load_samples<Element, components>(row, x) * weight;
      area += weight;
    };
    const float y_weight = ys.weight(y);
    add(wrap(xs.first, source.size.width), xs.first_weight * y_weight);
    for (int x = xs.first + 1; x < xs.last; ++x) add(x, y_weight);
    if (xs.count() > 1) add(wrap(xs.last, source.size.width), xs.last_weight * y_weight);
  }
  return at_most(to<std::int32_t>((to<double>(sum) + bias) / double{area}), 65535);
}

template <class Element, int components>
void filter_pixels(const Source& source, const Target& target, double bias) {
  const std::vector<Taps> columns = box_taps(source.size.width, target.size.width);
  const std::vector<Taps> rows = box_taps(source.size.height, target.size.height);
  simd::dispatch([&](auto) GLU_NG_INLINE_LAMBDA {
    const Source from = source;  // A copy need not be read again after each store.
    std::byte* out = target.row(0);
    for (const Taps& ys : rows) {
      for (const Taps& xs : columns) {
        const auto mean = to<std::uint16_t>(box_mean<Element, components>(from, xs, ys, bias));
        std::memcpy(out, &mean, components * sizeof(std::uint16_t));
        out += components * sizeof(std::uint16_t);
      }
    }
  });
}

template <class Element>
void filter_elements(const Source& source, const Target& target, double bias) {
  switch (source.pixel.components) {
    case 1: return filter_pixels<Element, 1>(source, target, bias);
    case 2: return filter_pixels<Element, 2>(source, target, bias);
    case 3: return filter_pixels<Element, 3>(source, target, bias);
    default: return filter_pixels<Element, 4>(source, target, bias);
  }
}

}  // namespace

bool is_thin(const Extent& from, const Extent& to) {
  // This keeps each copy within 1 MiB.
  const auto is_small = [](const Extent& size) {
    return size.depth == 1 && std::int64_t{size.width} * size.height <= 1 << 17;
  };
  if (!is_small(from) || !is_small(to)) return false;
  const int pixels_in_a_strip = std::max(from.width, to.width) * std::min(to.height, 8);
  return to.height <= 2 || pixels_in_a_strip <= 24;
}

void filter_thin_image(const Source& source, const Target& target, double bias) {
  const Pixel in_shorts = source.pixel.as(unsigned_short);
  const Image means({in_shorts, target.size});
  if (source.pixel.type == unsigned_byte && !source.pixel.is_index) {
    filter_elements<std::uint8_t>(source, means, bias);
  } else {
    const Image samples({in_shorts, source.size});
    convert_type(source, samples);
    filter_elements<std::uint16_t>(samples, means, bias);
  }
  convert_type(means, target);
}

}  // namespace glung::image
