#include "image/pixels/strip.hpp"

#include <algorithm>
#include <functional>

#include "base/invariant.hpp"
#include "image/pixels/bitmap.hpp"
#include "image/pixels/convert.hpp"

namespace glung::image {
namespace {

// Calls visit(offset in the rows, offset in the strip) for each block. The last one steps back to
// end where the bytes do, so nothing beyond them is touched, and a few elements are done twice.
template <class Words, class Visit>
GLU_NG_INLINE void for_each_block(std::size_t bytes, std::size_t fields_in_a_word,
                                  const Visit& visit) {
  GLU_NG_ASSERT(bytes >= block_bytes);
  for (std::size_t next = 0; next < bytes; next += block_bytes) {
    const std::size_t at = std::min(next, bytes - block_bytes);
    visit(at, at * fields_in_a_word * (lanes_of<Words> / 4));
  }
}

// The blocks of row `lane` and, if the vector holds two, of the row four further on.
template <class Words>
GLU_NG_INLINE Words load_blocks(const PerLane<const std::byte*>& rows, int lane, std::size_t at) {
  using Block = simd::Vector<std::uint32_t, 4>;
  if constexpr (lanes_of<Words> == 4) {
    return load_as<Block>(rows[lane] + at);
  } else {
    return simd::joined(load_as<Block>(rows[lane] + at), load_as<Block>(rows[lane + 4] + at));
  }
}

// Transposing a block from each row gives four vectors of words, with a row in each lane. Each
// field of each word is then decoded to a vector of samples.
void decode(SampleRange range, const Pixel& pixel, const PerLane<const std::byte*>& from,
            std::size_t begin, std::size_t bytes, float* strip) {
  with_words([=, &pixel, &from]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const auto rows = from;
    with_decoder(range, pixel, [&](const auto& fields, const auto& rule) GLU_NG_INLINE_LAMBDA {
      const std::size_t word_step = fields.count() * lanes_of<Words>;
      for_each_block<Words>(bytes, fields.count(),
                            [&](std::size_t at, std::size_t sample) GLU_NG_INLINE_LAMBDA {
                              Words a = load_blocks<Words>(rows, 0, begin + at),
                                    b = load_blocks<Words>(rows, 1, begin + at);
                              Words c = load_blocks<Words>(rows, 2, begin + at),
                                    d = load_blocks<Words>(rows, 3, begin + at);
                              simd::transpose(a, b, c, d);
                              float* out = strip + sample;
                              fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
                                simd::store(out, rule(a, field));
                                simd::store(out + word_step, rule(b, field));
                                simd::store(out + 2 * word_step, rule(c, field));
                                simd::store(out + 3 * word_step, rule(d, field));
                                out += lanes_of<Words>;
                              });
                            });
    });
  });
}

// The reverse.
void encode(SampleRange range, const Pixel& pixel, const float* strip,
            const PerLane<std::byte*>& to_rows, std::size_t begin, std::size_t bytes) {
  with_words([=, &pixel, &to_rows]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Floats = Like<float, Words>;
    const auto rows = to_rows;
    with_encoder(range, pixel, [&](const auto& fields, const auto& rule) GLU_NG_INLINE_LAMBDA {
      const std::size_t word_step = fields.count() * lanes_of<Words>;
      for_each_block<Words>(
          bytes, fields.count(), [&](std::size_t at, std::size_t sample) GLU_NG_INLINE_LAMBDA {
            Words a{}, b{}, c{}, d{};
            const float* in = strip + sample;
            fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
              a |= rule(load_as<Floats>(in), field);
              b |= rule(load_as<Floats>(in + word_step), field);
              c |= rule(load_as<Floats>(in + 2 * word_step), field);
              d |= rule(load_as<Floats>(in + 3 * word_step), field);
              in += lanes_of<Words>;
            });
            simd::store_transposed(a, b, c, d, [&](int lane) { return rows[lane] + begin + at; });
          });
    });
  });
}

// Whether a whole block may be read from there.
bool has_block_at(const Source& source, const std::byte* at) {
  const std::byte* const end = source.data + source.end;
  return !std::less<>()(at, source.row(0)) && std::less<>()(at, end) &&
         static_cast<std::size_t>(end - at) >= block_bytes;
}

}  // namespace

StripStaging::StripStaging(const Layout& layout, SampleRange range, int max_pixels)
    : range_(range),
      pixel_(layout.pixel.is_bitmap() ? layout.pixel.as(unsigned_byte) : layout.pixel),
      stride_(max_pixels * pixel_.bytes() + 2 * block_bytes),
      rows_(stride_ * lanes_) {}

bool StripStaging::is_needed(const Layout& layout, std::size_t bytes) const {
  GLU_NG_ASSERT(0 < bytes && bytes + 2 * block_bytes <= stride_);
  return bytes < block_bytes || layout.swap_bytes || layout.pixel.is_bitmap();
}

void StripReader::read(const PerLane<const std::byte*>& rows, PixelRange pixels,
                       float* strip) const {
  GLU_NG_ASSERT(pixels.first >= 0 && pixels.first + pixels.count <= source_.size.width);
  const std::size_t begin = pixels.first * pixel_.bytes(), bytes = pixels.count * pixel_.bytes();
  if (!is_needed(source_, bytes)) return decode(range_, pixel_, rows, begin, bytes, strip);

  PerLane<const std::byte*> staged{};
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    if (lane > 0 && rows[lane] == rows[lane - 1]) {
      staged[lane] = staged[lane - 1];
    } else if (source_.pixel.is_bitmap()) {
      staged[lane] = expand_bits(source_, rows[lane], begin, bytes, row(lane));
    } else if (!source_.swap_bytes && has_block_at(source_, rows[lane] + begin)) {
      staged[lane] = rows[lane] + begin;
    } else {
      copy_elements(rows[lane] + begin, row(lane), bytes, pixel_.type, source_.swap_bytes);
      staged[lane] = row(lane);
    }
  }
  decode(range_, pixel_, staged, 0, std::max(bytes, block_bytes), strip);
}

void StripWriter::write(const float* strip, const PerLane<std::byte*>& rows,
                        PixelRange pixels) const {
  GLU_NG_ASSERT(pixels.first >= 0 && pixels.first + pixels.count <= target_.size.width);
  const std::size_t begin = pixels.first * pixel_.bytes(), bytes = pixels.count * pixel_.bytes();
  if (!is_needed(target_, bytes)) return encode(range_, pixel_, strip, rows, begin, bytes);

  PerLane<std::byte*> staged{};
  for (std::size_t lane = 0; lane < lanes_; ++lane) staged[lane] = row(lane);
  encode(range_, pixel_, strip, staged, 0, std::max(bytes, block_bytes));
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    if (lane > 0 && rows[lane] == rows[lane - 1]) break;
    if (target_.pixel.is_bitmap()) {
      collapse_bits(target_, row(lane), rows[lane], begin, bytes);
    } else {
      copy_elements(row(lane), rows[lane] + begin, bytes, pixel_.type, target_.swap_bytes);
    }
  }
}

}  // namespace glung::image
