#include "image/halve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "image/convert.hpp"
#include "image/means.hpp"
#include "image/samples.hpp"

namespace glung::image {
namespace {

constexpr std::size_t largest_pixel = 16;
constexpr std::size_t overrun = vector_bytes + largest_pixel;
constexpr std::size_t chunk_bytes = 3072;  // Whole vectors, and whole pairs of any pixel.

// Kernels work in whole vectors, and so run a little past the end of a chunk.
struct alignas(vector_bytes) Chunk : std::array<std::byte, chunk_bytes + overrun> {};

template <class Pixel, class Words>
GLU_NG_INLINE void keep_even_in_vectors(const std::byte* in, std::size_t count, std::byte* out) {
  using Pixels = simd::Vector<Pixel, sizeof(Words) / sizeof(Pixel)>;
  std::size_t at = 0;
  for (; at + sizeof(Pixels) <= count * sizeof(Pixel); at += sizeof(Pixels)) {
    simd::store(out + at, every_other<1, 0>(load_as<Pixels>(in + 2 * at),
                                            load_as<Pixels>(in + 2 * at + sizeof(Pixels))));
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

class Halver {
 public:
  Halver(const Source& source, const Target& target, MeanRule rule)
      : source_(source), target_(target), type_(source.pixel.type), rule_(rule) {}

  void halve_slice(int z) {
    const int height = target_.size.height;
    const std::size_t row_bytes = 2 * target_.row_bytes;
    const bool is_tight = target_.row_stride == target_.row_bytes;
    if (is_tight && !source_.swap_bytes &&
        average_pairs(type_, rule_, band_at(0, z, 0, row_bytes, height), target_.row(0, z))) {
      return;
    }
    // Short rows go several at a time, and long ones in parts.
    const int batch = is_tight ? std::max(static_cast<int>(chunk_bytes / row_bytes), 1) : 1;
    for (int y = 0; y < height; y += batch) {
      for (std::size_t at = 0; at < row_bytes; at += chunk_bytes) {
        const std::size_t bytes = std::min(chunk_bytes, row_bytes - at);
        Band band = band_at(y, z, at, bytes, std::min(batch, height - y));
        halve_band(band, target_.row(y, z) + at / 2);
      }
    }
  }

 private:
  Band band_at(int y, int z, std::size_t at, std::size_t bytes, int repeats) const {
    const std::byte* const top = source_.row(2 * y, 2 * z) + at;
    const bool has_rows = source_.size.height > 1, has_slices = source_.size.depth > 1;
    const std::size_t down = has_rows ? source_.row_stride : 0;
    const std::size_t back = has_slices ? source_.slice_stride : 0;
    return {.rows = {top, top + (has_rows ? down : back), top + back, top + back + down},
            .row_count = (has_rows ? 2 : 1) * (has_slices ? 2 : 1),
            .row_bytes = bytes,
            .pixel_bytes = source_.pixel.bytes(),
            .repeats = repeats,
            .stride = 2 * source_.row_stride};
  }

  void halve_band(Band& band, std::byte* out) {
    const std::size_t pixels = band.repeats * band.row_bytes / (2 * band.pixel_bytes);
    const std::size_t reach = (band.repeats - 1) * band.stride + band.row_bytes + overrun;
    if (source_.swap_bytes || source_.runs_over(band.rows[band.row_count - 1], reach)) {
      move_to_copies(band);
    }
    if (!average_pairs(type_, rule_, band, out)) {
      average_neighbours(type_, rule_, band, means_.data());
      keep_even(means_.data(), band.pixel_bytes, pixels, out);
    }
  }

  // For pixels that need swapping, or from which a kernel would run off the image.
  void move_to_copies(Band& band) {
    const std::size_t bytes = band.repeats * band.row_bytes;
    for (int row = 0; row < band.row_count; ++row) {
      std::byte* const copy = copies_[row].data();
      for (std::size_t i = 0; i < static_cast<std::size_t>(band.repeats); ++i) {
        std::memcpy(copy + i * band.row_bytes, band.rows[row] + i * band.stride, band.row_bytes);
      }
      std::memset(copy + bytes, 0, overrun);
      if (source_.swap_bytes) swap_bytes(type_, copy, bytes);
      band.rows[row] = copy;
    }
    band.row_bytes = bytes;
    band.repeats = 1;
  }

  const Source& source_;
  const Target& target_;
  WordType type_;
  MeanRule rule_;
  std::array<Chunk, 4> copies_;
  Chunk means_;
};

void halve_rows(const Source& source, const Target& target, MeanRule rule) {
  Halver halver(source, target, rule);
  for (int z = 0; z < target.size.depth; ++z) halver.halve_slice(z);
}

// Columns are laid down as rows, which vectors can work along.
void halve_tight_columns(const Source& source, const Target& target, MeanRule rule) {
  const Extent size = source.size;
  const Extent flat = size.height > 1 ? Extent{size.height, size.depth} : Extent{size.depth};
  halve_rows({Layout(source.pixel, flat), source.row(0), source.spare},
             {Layout(source.pixel, flat.halved()), target.data}, rule);
}

}  // namespace

void halve(const Source& source, const Target& target) {
  const Extent size = source.size;
  const MeanRule rule = size.depth > 1                      ? MeanRule::volume
                        : size.width > 1 && size.height > 1 ? MeanRule::square
                                                            : MeanRule::pair;
  if (size.width > 1) {
    halve_rows(source, target, rule);
  } else if (source.row_stride == source.row_bytes && !source.swap_bytes &&
             source.slice_stride == size.height * source.row_bytes) {
    halve_tight_columns(source, target, rule);
  } else {
    halve_tight_columns(tight_copy(source).source(), target, rule);
  }
}

void halve_through_16_bits(const Source& source, const Target& target) {
  halve_rows(source, target, MeanRule::square_through_16_bits);
}

}  // namespace glung::image
