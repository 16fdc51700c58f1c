#include "image/pixels/convert.hpp"

#include <algorithm>
#include <cstring>

#include "base/invariant.hpp"
#include "image/pixels/strip.hpp"

namespace glung::image {
namespace {

// Bytes to and from 16 bits are so common, and so simple, that they skip the strips.
template <class From, class To, class Convert>
void convert_elements(const Source& source, const Target& target, Convert convert) {
  const std::size_t count = source.row_bytes / sizeof(From);
  simd::dispatch([&, count, convert](auto) GLU_NG_INLINE_LAMBDA {
    for (int z = 0; z < source.size.depth; ++z) {
      for (int y = 0; y < source.size.height; ++y) {
        const std::byte* const from = source.row(y, z);
        std::byte* const into = target.row(y, z);
        for (std::size_t k = 0, end = count; k < end; ++k) {
          simd::store(into + k * sizeof(To),
                      static_cast<To>(convert(load_as<From>(from + k * sizeof(From)))));
        }
      }
    }
  });
}

// Rows that are shorter than a block would each be staged. So they are joined into one.
void convert_short_rows(const Source& source, const Target& target, SampleRange range) {
  if (source.swap_bytes || !source.is_tight()) {
    const Image tight({source.pixel, source.size});
    copy_pixels(source, tight);
    return convert_short_rows(tight, target, range);
  }
  if (target.swap_bytes || !target.is_tight()) {
    const Image tight({target.pixel, target.size});
    convert_short_rows(source, tight, range);
    return copy_pixels(tight, target);
  }
  const Extent row = {source.size.width * source.size.height};
  convert_type({source.row(0), source.pixel, row}, {target.row(0), target.pixel, row}, range);
}

}  // namespace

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

void convert_type(const Source& source, const Target& target, SampleRange range) {
  GLU_NG_ASSERT(source.size == target.size && source.pixel.components == target.pixel.components);
  const Type& type = source.pixel.type;
  // Only these two types come through 16 bits unchanged.
  if (type == target.pixel.type && (type == unsigned_byte || type == unsigned_short)) {
    return copy_pixels(source, target);
  }

  if (range == SampleRange::sixteen_bit && !source.pixel.is_index && !source.swap_bytes &&
      !target.swap_bytes) {
    if (type == unsigned_byte && target.pixel.type == unsigned_short) {
      return convert_elements<std::uint8_t, std::uint16_t>(source, target,
                                                           [](int byte) { return byte * 257; });
    }
    if (type == unsigned_short && target.pixel.type == unsigned_byte) {
      return convert_elements<std::uint16_t, std::uint8_t>(source, target,
                                                           [](int sample) { return sample >> 8; });
    }
  }

  const int width = source.size.width, height = source.size.height;
  const bool has_bits = source.pixel.is_bitmap() || target.pixel.is_bitmap();
  const bool is_narrow = std::min(source.row_bytes, target.row_bytes) < block_bytes;
  const bool is_cheap_to_copy = height <= 4096 && source.size.depth == 1;
  if (is_narrow && height > 1 && is_cheap_to_copy && !has_bits)
    return convert_short_rows(source, target, range);

  // A lone row would fill only one lane, so it is folded: each lane takes a piece of it.
  const auto lanes = static_cast<int>(lane_count());
  const bool folds = height == 1 && !has_bits;
  const int length = folds ? (width + lanes - 1) / lanes : width;
  const auto rows_of = [&](const auto& image, int y, int z) {
    auto rows = strip_rows(image, y, std::min(rows_at_a_time(target), height - y), z);
    for (int lane = 0; folds && lane < lanes; ++lane) {
      rows[lane] += std::min(lane * length, width - length) * image.pixel.bytes();
    }
    return rows;
  };

  const int tile = std::min(length, widest_tile(source.pixel));
  StripReader reader(source, range, tile);
  StripWriter writer(target, range, tile);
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
