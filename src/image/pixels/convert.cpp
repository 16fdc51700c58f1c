#include "image/pixels/convert.hpp"

#include <algorithm>
#include <cstring>

#include "base/invariant.hpp"
#include "image/pixels/strip.hpp"

namespace glung::image {

void copy_elements(const std::byte* from, std::byte* to, std::size_t bytes, const Type& type,
                   bool swaps) {
  if (!swaps) {
    std::memcpy(to, from, bytes);
    return;
  }
  simd::dispatch([=, bits = type.bits](auto) GLU_NG_INLINE_LAMBDA {
    for (std::size_t at = 0; bits == 16 && at < bytes; at += 2) {
      simd::store(to + at, __builtin_bswap16(load_as<std::uint16_t>(from + at)));
    }
    for (std::size_t at = 0; bits == 32 && at < bytes; at += 4) {
      simd::store(to + at, __builtin_bswap32(load_as<std::uint32_t>(from + at)));
    }
  });
}

void copy_pixels(const Source& source, const Target& target) {
  GLU_NG_ASSERT(source.size == target.size && source.pixel.type == target.pixel.type);
  const bool swaps = source.swap_bytes != target.swap_bytes;
  for (int z = 0; z < source.size.depth; ++z) {
    for (int y = 0; y < source.size.height; ++y) {
      copy_elements(source.row(y, z), target.row(y, z), source.row_bytes, source.pixel.type, swaps);
    }
  }
}

void convert_type(const Source& source, const Target& target) {
  GLU_NG_ASSERT(source.size == target.size && source.pixel.components == target.pixel.components);
  const Type& type = source.pixel.type;
  // Only these two types come through 16 bits unchanged.
  if (type == target.pixel.type && (type == unsigned_byte || type == unsigned_short)) {
    return copy_pixels(source, target);
  }

  // A lone row would fill only one lane, so it is folded: each lane takes a piece of it.
  const int width = source.size.width, height = source.size.height;
  const auto lanes = static_cast<int>(lane_count());
  const bool folds = height == 1 && !source.pixel.is_bitmap() && !target.pixel.is_bitmap();
  const int length = folds ? (width + lanes - 1) / lanes : width;
  const auto rows_of = [&](const auto& image, int y, int z) {
    auto rows = strip_rows(image, y, std::min(rows_at_a_time(target), height - y), z);
    for (int lane = 0; folds && lane < lanes; ++lane) {
      rows[lane] += std::min(lane * length, width - length) * image.pixel.bytes();
    }
    return rows;
  };

  const int tile = std::min(length, widest_tile(source.pixel));
  StripReader reader(source, SampleRange::sixteen_bit, tile);
  StripWriter writer(target, SampleRange::sixteen_bit, tile);
  const Strip strip(source.pixel, tile);
  for (int z = 0; z < source.size.depth; ++z) {
    for (int y = 0; y < height; y += rows_at_a_time(target)) {
      const auto in = rows_of(source, y, z);
      const auto out = rows_of(target, y, z);
      for (int x = 0; x < length; x += tile) {
        const PixelRange pixels = {x, std::min(tile, length - x)};
        reader.read(in, pixels, strip.data());
        writer.write(strip.data(), out, pixels);
      }
    }
  }
}

}  // namespace glung::image
