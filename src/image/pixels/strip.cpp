#include "image/pixels/strip.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "image/pixels/bitmap.hpp"

namespace glung::image {
namespace {

// Rows are transposed a block at a time: four words from each.
using Block = simd::Vector<std::uint32_t, 4>;
constexpr std::size_t block_bytes = sizeof(Block);

constexpr std::size_t whole_blocks(std::size_t bytes) {
  return (bytes + block_bytes - 1) / block_bytes * block_bytes;
}

// A block from row `lane` and, if the vector holds two, one from four rows on.
template <class Words>
GLU_NG_INLINE Words load_blocks(const PerLane<const std::byte*>& rows, int lane, std::size_t at) {
  const auto low = load_as<Block>(rows[lane] + at);
  if constexpr (lanes_of<Words> == 4) {
    return low;
  } else {
    const auto high = load_as<Block>(rows[lane + 4] + at);
    return simd::joined(low, high);
  }
}

// Bytes `begin` to `end` of the rows, which are whole blocks, to and from vectors of words.
void gather(const PerLane<const std::byte*>& from, std::size_t begin, std::size_t end,
            std::uint32_t* words) {
  with_words([=, &from]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    constexpr std::size_t lanes = lanes_of<Words>;
    const auto rows = from;
    std::uint32_t* out = words;
    for (std::size_t at = begin; at < end; at += block_bytes, out += 4 * lanes) {
      Words a = load_blocks<Words>(rows, 0, at), b = load_blocks<Words>(rows, 1, at);
      Words c = load_blocks<Words>(rows, 2, at), d = load_blocks<Words>(rows, 3, at);
      simd::transpose(a, b, c, d);
      simd::store(out, a);
      simd::store(out + lanes, b);
      simd::store(out + 2 * lanes, c);
      simd::store(out + 3 * lanes, d);
    }
  });
}

void scatter(const std::uint32_t* words, const PerLane<std::byte*>& to_rows, std::size_t begin,
             std::size_t end) {
  with_words([=, &to_rows]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    constexpr std::size_t lanes = lanes_of<Words>;
    const auto rows = to_rows;
    const std::uint32_t* in = words;
    for (std::size_t at = begin; at < end; at += block_bytes, in += 4 * lanes) {
      simd::store_transposed(load_as<Words>(in), load_as<Words>(in + lanes),
                             load_as<Words>(in + 2 * lanes), load_as<Words>(in + 3 * lanes),
                             [&](int lane) { return rows[lane] + at; });
    }
  });
}

// A smaller image is likely to be in a cache already.
constexpr std::size_t cached_image_bytes = 4 << 20;

}  // namespace

std::size_t strip_size(const Pixel& pixel, int pixel_count) {
  constexpr std::size_t most_fields_in_a_word = 12;
  return (static_cast<std::size_t>(pixel_count) * pixel.components + most_fields_in_a_word) *
         max_lanes;
}

StripBuffers::StripBuffers(const Layout& layout, int max_pixels)
    : pixel_(as_filtered(layout.pixel)),
      pixel_bytes_(pixel_.bytes()),
      words_(word_count(whole_blocks(max_pixels * pixel_bytes_)) * lanes_),
      bitmap_stride_(
          layout.pixel.is_bitmap() ? whole_blocks(max_pixels * pixel_bytes_) + block_bytes : 0),
      bitmap_bytes_(bitmap_stride_ * lanes_) {}

StripReader::StripReader(const Source& source, SampleRange range, int max_pixels)
    : StripBuffers(source, max_pixels), source_(source), end_(source, block_bytes), range_(range) {}

void StripReader::read(const PerLane<const std::byte*>& rows, PixelRange pixels, float* strip) {
  const int width = source_.size.width;
  const std::size_t pixel_floats = source_.pixel.components * lanes_;
  const int begin = std::max(pixels.first, 0);
  const int end = std::min(pixels.first + pixels.count, width);
  float* const inside = strip + (begin - pixels.first) * pixel_floats;
  float* const after = inside + (end - begin) * pixel_floats;

  // From left to right, since each read leaves junk beyond its last pixel.
  const bool overhangs_left = pixels.first < 0;
  if (overhangs_left && end < width) read_inside(rows, {width - 1, 1}, strip);
  read_inside(rows, {begin, end - begin}, inside);
  if (overhangs_left && end == width) std::copy(after - pixel_floats, after, strip);
  if (pixels.first + pixels.count <= width) return;
  if (range_ == SampleRange::natural) {
    std::fill_n(after, pixel_floats, 0.0F);
  } else if (begin == 0) {
    std::copy_n(inside, pixel_floats, after);
  } else {
    read_inside(rows, {0, 1}, after);
  }
}

void StripReader::gather_bytes(const PerLane<const std::byte*>& rows, std::size_t begin,
                               std::size_t bytes) {
  const std::size_t end = begin + whole_blocks(bytes);
  const auto runs_over = [&](const std::byte* row) { return source_.runs_over(row, end); };
  if (end <= source_.row_bytes || std::none_of(rows.begin(), rows.begin() + lanes_, runs_over)) {
    gather(rows, begin, end, words_.data());
    if (source_.end - source_.begin > cached_image_bytes) {
      const std::size_t next_end = std::min(end + bytes, source_.row_bytes);
      for (const std::byte* row : std::span(rows).first(lanes_)) {
        for (std::size_t at = end; at < next_end; at += cache_line) prefetch<2>(row, at);
      }
    }
    return;
  }
  const std::size_t last = end - block_bytes;
  PerLane<const std::byte*> rest{};
  for (std::size_t lane = 0; lane < lanes_; ++lane) rest[lane] = end_.readable(rows[lane] + last);
  if (begin < last) gather(rows, begin, last, words_.data());
  gather(rest, 0, block_bytes, words_.data() + word_count(last - begin) * lanes_);
}

void StripReader::read_inside(const PerLane<const std::byte*>& rows, PixelRange pixels,
                              float* strip) {
  const std::size_t begin = pixels.first * pixel_bytes_, bytes = pixels.count * pixel_bytes_;
  if (source_.pixel.is_bitmap()) {
    PerLane<const std::byte*> expanded{};
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      expanded[lane] = Bits(source_).expand(rows[lane], begin, bytes, bitmap_row(lane));
    }
    gather(expanded, 0, bytes, words_.data());
  } else {
    gather_bytes(rows, begin, bytes);
  }

  const std::size_t count = word_count(bytes);
  if (source_.swap_bytes) swap_bytes(pixel_.type, words_.data(), count * lanes_ * 4);
  decode_words(range_, pixel_, words_.data(), count, strip);
}

void StripWriter::write_words(const PerLane<std::byte*>& rows, PixelRange pixels) {
  const std::size_t begin = pixels.first * pixel_bytes_, bytes = pixels.count * pixel_bytes_;
  if (target_.pixel.is_bitmap()) {
    PerLane<std::byte*> expanded{};
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      expanded[lane] = reinterpret_cast<std::byte*>(bitmap_row(lane));
    }
    scatter(words_.data(), expanded, 0, bytes);
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      Bits(target_).collapse(bitmap_row(lane), rows[lane], begin, bytes);
    }
    return;
  }

  if (target_.swap_bytes) swap_bytes(pixel_.type, words_.data(), word_count(bytes) * lanes_ * 4);
  const std::size_t direct = bytes / block_bytes * block_bytes;
  if (direct > 0) scatter(words_.data(), rows, begin, begin + direct);
  if (direct == bytes) return;
  // A whole block at the end of a row would spoil what follows.
  PerLane<std::array<std::byte, block_bytes>> rest;
  PerLane<std::byte*> rest_rows;
  for (std::size_t lane = 0; lane < max_lanes; ++lane) rest_rows[lane] = rest[lane].data();
  scatter(words_.data() + word_count(direct) * lanes_, rest_rows, 0, block_bytes);
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    if (lane > 0 && rows[lane] == rows[lane - 1]) break;
    std::memcpy(rows[lane] + begin + direct, rest[lane].data(), bytes - direct);
  }
}

}  // namespace glung::image
