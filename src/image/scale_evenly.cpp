#include "image/scale_evenly.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "image/copy.hpp"
#include "image/halve.hpp"
#include "image/rows.hpp"

namespace glung::image {
namespace {

constexpr unsigned region_samples = 1024;

// Cuts an image into regions of up to `region_samples`: several short rows, or part of a long one.
template <class Visit>
void for_each_region(const Layout& image, const Visit& visit) {
  const auto [width, height, depth] = image.size;
  const auto room_for = [](unsigned room, unsigned size) {
    return static_cast<int>(room >> std::bit_width(size - 1));
  };
  const int pixels = room_for(region_samples, image.pixel.components);
  const int rows = std::max(room_for(pixels, width), 1);
  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; y += rows) {
      for (int x = 0; x < width; x += pixels) {
        visit(Region{{x, std::min(pixels, width - x)}, y, std::min(rows, height - y), z});
      }
    }
  }
}

bool keeps_elements(const Source& source, const Target& target) {
  return source.pixel.type == target.pixel.type && !source.swap_bytes && !target.swap_bytes;
}

void halve_samples(const Source& source, const Target& target) {
  const std::size_t step = source.pixel.components;
  alignas(cache_line) std::array<float, 4 * region_samples + pixel_lanes> samples;
  alignas(cache_line) std::array<float, region_samples + pixel_lanes> means;
  for_each_region(target, [&](const Region& region) {
    const auto [first, count] = region.columns;
    const std::size_t stride = count * step;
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
  alignas(cache_line) std::array<float, region_samples + pixel_lanes> samples;
  for_each_region(source, [&](const Region& region) {
    const std::size_t stride =
        static_cast<std::size_t>(region.columns.count) * source.pixel.components;
    samples[stride * region.rows] = 0;
    decode_region(source, SampleRange::sixteen_bit, region, samples.data(), stride);
    encode_region(target, SampleRange::sixteen_bit, region, samples.data(), stride);
  });
}

void scale_to_half(const Source& source, const Target& target) {
  // The mipmap kernels work in the stored type, but a row shorter than a vector wastes them.
  if (!keeps_elements(source, target) || target.row_bytes < 8) return halve_samples(source, target);
  const Type& type = source.pixel.type;
  if (type == unsigned_short) return halve(source, target);
  const bool has_kernel =
      type == unsigned_byte || type.is_packed() || type.encoding == Encoding::floating;
  has_kernel && !source.pixel.is_index ? halve_through_16_bits(source, target)
                                       : halve_samples(source, target);
}

}  // namespace glung::image
