#include "image/scale/exact_ratios.hpp"

#include <array>

#include "image/pixels/copy.hpp"
#include "image/pixels/halve.hpp"
#include "image/pixels/region.hpp"

namespace glung::image {
namespace {

Region slice(const Layout& image, int z = 0) {
  return {{0, image.size.width}, 0, image.size.height, z};
}

bool keeps_elements(const Source& source, const Target& target) {
  return source.pixel.type == target.pixel.type && !source.swap_bytes && !target.swap_bytes;
}

void halve_samples(const Source& source, const Target& target) {
  const std::size_t step = source.pixel.components;
  alignas(cache_line) std::array<float, 4 * part_samples + pixel_lanes> samples;
  alignas(cache_line) std::array<float, part_samples + pixel_lanes> means;
  for_each_part(target.pixel, slice(target), [&](const Region& region, std::size_t stride) {
    const auto [first, count] = region.columns;
    simd::store(&samples[4 * stride * region.rows], PixelFloats{});
    decode_region(source, SampleRange::sixteen_bit,
                  {{2 * first, 2 * count}, 2 * region.y, 2 * region.rows}, samples.data(),
                  2 * stride);
    for (std::size_t row = 0; row < stride * region.rows; row += stride) {
      for (std::size_t at = 0; at < stride; at += step) {
        const float* const top = &samples[4 * row + 2 * at];
        const auto pair = [&](const float* left) {
          return load_as<PixelFloats>(left) + load_as<PixelFloats>(left + step);
        };
        simd::store(&means[row + at], (pair(top) + pair(top + 2 * stride) + 2) * 0.25F);
      }
    }
    encode_region(target, SampleRange::sixteen_bit, region, means.data(), stride);
  });
}

}  // namespace

void scale_to_same_size(const Source& source, const Target& target) {
  const Type& type = source.pixel.type;
  if (keeps_elements(source, target) && (type == unsigned_byte || type == unsigned_short)) {
    return copy_rows(source, target);
  }
  alignas(cache_line) std::array<float, part_samples + pixel_lanes> samples;
  for (int z = 0; z < source.size.depth; ++z) {
    for_each_part(source.pixel, slice(source, z), [&](const Region& region, std::size_t stride) {
      samples[stride * region.rows] = 0;
      decode_region(source, SampleRange::sixteen_bit, region, samples.data(), stride);
      encode_region(target, SampleRange::sixteen_bit, region, samples.data(), stride);
    });
  }
}

void scale_to_half(const Source& source, const Target& target) {
  // The mipmap kernels work in the stored type, but rows much shorter than a vector waste them.
  if (!keeps_elements(source, target) || target.row_bytes < 8) return halve_samples(source, target);
  const Type& type = source.pixel.type;
  if (type == unsigned_short) return halve(source, target);
  const bool has_kernel = type == unsigned_byte || !(type.is_integer() || source.pixel.is_bitmap());
  has_kernel && !source.pixel.is_index ? halve_through_16_bits(source, target)
                                       : halve_samples(source, target);
}

}  // namespace glung::image
