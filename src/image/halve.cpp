// Each pixel is averaged with its right-hand neighbour, which is only an unaligned load away
// whatever the format, and then every other result is kept.
#include "image/halve.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "image/means.hpp"
#include "image/samples.hpp"

namespace glung::image {
namespace {

constexpr std::size_t vector_bytes = max_lanes * 4;
constexpr std::size_t largest_pixel = 16;
constexpr std::size_t chunk_bytes = 3072;  // Whole vectors, and whole pairs of any pixel.

// Kernels work in whole vectors, and so run a little past the end of a chunk.
struct alignas(vector_bytes) Chunk
    : std::array<std::byte, chunk_bytes + vector_bytes + largest_pixel> {};

template <class V, std::size_t... i>
GLU_NG_INLINE V even_lanes(const V& low, const V& high, std::index_sequence<i...> /*lanes*/) {
  return __builtin_shufflevector(low, high, 2 * i...);
}

template <class Pixel, class Words>
GLU_NG_INLINE void keep_even_in_vectors(const std::byte* in, std::size_t count, std::byte* out) {
  using Pixels = simd::Vector<Pixel, sizeof(Words) / sizeof(Pixel)>;
  std::size_t at = 0;
  for (; at + sizeof(Pixels) <= count * sizeof(Pixel); at += sizeof(Pixels)) {
    simd::store(out + at, even_lanes(load_as<Pixels>(in + 2 * at),
                                     load_as<Pixels>(in + 2 * at + sizeof(Pixels)),
                                     std::make_index_sequence<lanes_of<Pixels>>()));
  }
  for (; at < count * sizeof(Pixel); at += sizeof(Pixel)) {
    std::memcpy(out + at, in + 2 * at, sizeof(Pixel));
  }
}

// Every pixel but the last is copied with one move, whose excess the next one overwrites.
template <std::size_t size>
GLU_NG_INLINE void keep_even_by_moves(const std::byte* in, std::size_t count, std::byte* out) {
  const std::size_t last = (count - 1) * size;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < last; at += size) {
    std::memcpy(out + at, in + 2 * at, std::bit_ceil(size));
  }
  std::memcpy(out + last, in + 2 * last, size);
}

void keep_even(const std::byte* in, std::size_t pixel_bytes, std::size_t count, std::byte* out) {
  with_words([=]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    switch (pixel_bytes) {
      case 1: return keep_even_in_vectors<std::uint8_t, Words>(in, count, out);
      case 2: return keep_even_in_vectors<std::uint16_t, Words>(in, count, out);
      case 4: return keep_even_in_vectors<std::uint32_t, Words>(in, count, out);
      case 8: return keep_even_in_vectors<std::uint64_t, Words>(in, count, out);
      case 3: return keep_even_by_moves<3>(in, count, out);
      case 6: return keep_even_by_moves<6>(in, count, out);
      case 12: return keep_even_by_moves<12>(in, count, out);
      default: return keep_even_by_moves<largest_pixel>(in, count, out);
    }
  });
}

class RowHalver {
 public:
  RowHalver(const Source& source, MeanRule rule)
      : source_(source),
        type_(source.pixel.type),
        pixel_bytes_(source.pixel.bytes()),
        rule_(rule) {}

  void halve(int y, int z, std::byte* out) {
    const std::size_t row_bytes = source_.size.width / 2 * (2 * pixel_bytes_);
    for (std::size_t at = 0; at < row_bytes; at += chunk_bytes) {
      const std::size_t bytes = std::min(chunk_bytes, row_bytes - at);
      Block block;
      for (int slice = 0; slice < std::min(source_.size.depth, 2); ++slice) {
        for (int row = 0; row < std::min(source_.size.height, 2); ++row) {
          const std::size_t offset = source_.row_offset(2 * y + row, 2 * z + slice) + at;
          const std::byte* pixels = readable(offset, bytes, copies_[block.count / 2]);
          block.samples[block.count++] = pixels;
          block.samples[block.count++] = pixels + pixel_bytes_;
        }
      }
      average(type_, rule_, block, bytes, means_.data());
      keep_even(means_.data(), pixel_bytes_, bytes / (2 * pixel_bytes_), out + at / 2);
    }
  }

 private:
  // The pixels where they are, unless they need swapping or a kernel would run off the image.
  const std::byte* readable(std::size_t offset, std::size_t bytes, Chunk& copy) const {
    constexpr std::size_t overrun = vector_bytes + largest_pixel;
    const std::byte* pixels = source_.data + offset;
    if (!source_.swap_bytes && offset + bytes + overrun <= source_.end) return pixels;
    std::memcpy(copy.data(), pixels, bytes);
    std::memset(copy.data() + bytes, 0, overrun);
    if (source_.swap_bytes) swap_bytes(type_, copy.data(), bytes);
    return copy.data();
  }

  const Source& source_;
  WordType type_;
  std::size_t pixel_bytes_;
  MeanRule rule_;
  std::array<Chunk, 4> copies_;
  Chunk means_;
};

void halve_rows(const Source& source, const Target& target, MeanRule rule) {
  RowHalver halver(source, rule);
  for (int z = 0; z < target.size.depth; ++z) {
    for (int y = 0; y < target.size.height; ++y) halver.halve(y, z, target.row(y, z));
  }
}

// Columns are laid down as rows, which vectors can work along.
void halve_columns(const Source& source, const Target& target, MeanRule rule) {
  const Extent size = source.size;
  const Extent flat = size.height > 1 ? Extent{size.height, size.depth} : Extent{size.depth};
  Image rows(Layout(source.pixel, flat, {.alignment = 1, .swap_bytes = source.swap_bytes}));
  std::byte* out = rows.target().data;
  for (int z = 0; z < size.depth; ++z) {
    for (int y = 0; y < size.height; ++y, out += source.row_bytes) {
      std::memcpy(out, source.row(y, z), source.row_bytes);
    }
  }
  halve_rows(rows.source(), Target(Layout(source.pixel, flat.halved()), target.data), rule);
}

}  // namespace

void halve(const Source& source, const Target& target) {
  const Extent size = source.size;
  const MeanRule rule = size.depth > 1                      ? MeanRule::volume
                        : size.width > 1 && size.height > 1 ? MeanRule::square
                                                            : MeanRule::pair;
  if (size.width > 1) {
    halve_rows(source, target, rule);
  } else {
    halve_columns(source, target, rule);
  }
}

void halve_bytes_through_16_bits(const Source& source, const Target& target) {
  halve_rows(source, target, MeanRule::square_through_16_bits);
}

}  // namespace glung::image
