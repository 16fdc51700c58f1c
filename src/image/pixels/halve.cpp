#include "image/pixels/halve.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/invariant.hpp"
#include "image/pixels/block_mean.hpp"
#include "image/pixels/convert.hpp"
#include "image/pixels/pairs.hpp"

namespace glung::image {
namespace {

// The way from row to row, or from slice to slice.
struct Axis {
  int source_side = 1, target_side = 1;
  std::size_t source_stride = 0, target_stride = 0;
};

// A block is a pair of pixels from each of one, two or four rows.
struct Blocks {
  const Source& source;
  const Target& target;
  MeanRule rule;
  Axis rows, slices;
  std::size_t row_bytes;  // Of the target.
};

// Makes one row of the target. Whole vectors may be read and written for its first `room` bytes.
// Beyond those, the pixels go through a copy, so that no byte outside the images is touched.
template <class Words, class Pairs, int count, class Mean>
GLU_NG_INLINE void halve_row(const Blocks& blocks, const std::byte* in,
                             const std::array<std::size_t, 4>& offsets, std::byte* out,
                             std::size_t room, const Mean& mean) {
  std::array<std::array<Words, 2>, count / 2> copies;
  for (std::size_t at = 0; at < blocks.row_bytes; at += Pairs::output_bytes) {
    const bool is_cramped = at + sizeof(Words) > room;
    const auto bytes = [&] { return std::min(blocks.row_bytes - at, +Pairs::output_bytes); };
    BlockMean<Words, Pairs, count> batch{blocks.rule};
#pragma GCC unroll 4
    for (int row = 0; row < count / 2; ++row) {
      batch.rows[row] = in + offsets[row] + 2 * at;
    }
    if (is_cramped) [[unlikely]] {
      copies = {};  // Else Valgrind takes the pixels beside the unused ones for undefined.
#pragma GCC unroll 4
      for (int row = 0; row < count / 2; ++row) {
        batch.rows[row] =
            static_cast<std::byte*>(std::memcpy(&copies[row], batch.rows[row], 2 * bytes()));
      }
    }
    const Words means = Pairs::in_order(mean(batch));
    if (is_cramped) [[unlikely]] {
      copies[0][0] = means;
      std::memcpy(out + at, &copies[0], bytes());
    } else {
      simd::store(out + at, means);
    }
  }
}

template <std::size_t pixel_bytes, int count, class Mean>
void halve_rows(const Blocks& blocks, const Mean& mean) {
  with_words([blocks, mean]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const auto& [source, target, rule, rows, slices, row_bytes] = blocks;
    const std::size_t down = rows.source_stride, back = slices.source_stride;
    // Of a block's rows, in the order of summation.
    const std::array<std::size_t, 4> offsets = {0, rows.source_side > 1 ? down : back, back,
                                                back + down};
    const std::byte* const source_end = source.data + source.end;
    const std::byte* const target_end = target.data + target.end;
    const bool is_tight = target.is_tight();
    for (int z = 0; z < slices.target_side; ++z) {
      const std::byte* const in_top = source.row(0) + 2 * back * z;
      std::byte* const out_top = target.row(0) + slices.target_stride * z;
      for (int y = 0; y < rows.target_side; ++y) {
        const std::byte* const in = in_top + 2 * down * y;
        std::byte* const out = out_top + rows.target_stride * y;
        // In a tight target, what spills over the end of a row is overwritten by the next.
        const std::size_t writable = is_tight ? target_end - out : row_bytes;
        const std::size_t readable = source_end - (in + offsets[count / 2 - 1]);
        halve_row<Words, Pairs<Words, pixel_bytes>, count>(blocks, in, offsets, out,
                                                           std::min(writable, readable / 2), mean);
      }
    }
  });
}

// The functions below turn the type, the number of components and the size of a block into
// template arguments.

template <std::size_t pixel_bytes, class Mean>
void halve_pixels(const Blocks& blocks, const Mean& mean) {
  const bool has_rows = blocks.rows.source_side > 1, has_slices = blocks.slices.source_side > 1;
  if (has_rows && has_slices) return halve_rows<pixel_bytes, 8>(blocks, mean);
  if (has_rows || has_slices) return halve_rows<pixel_bytes, 4>(blocks, mean);
  halve_rows<pixel_bytes, 2>(blocks, mean);
}

template <std::size_t element_bytes, class Mean>
void halve_elements(const Blocks& blocks, const Mean& mean) {
  switch (blocks.source.pixel.components) {
    case 1: return halve_pixels<element_bytes>(blocks, mean);
    case 2: return halve_pixels<2 * element_bytes>(blocks, mean);
    case 3: return halve_pixels<3 * element_bytes>(blocks, mean);
    default: return halve_pixels<4 * element_bytes>(blocks, mean);
  }
}

template <class Lane, bool is_signed>
constexpr auto of_small_integers = [](const auto& blocks) GLU_NG_INLINE_LAMBDA {
  return blocks.template of_small_integers<Lane>(is_signed);
};

template <class Real>
auto of_reals(const Real& real) {
  return [&](const auto& blocks) GLU_NG_INLINE_LAMBDA { return blocks.of_reals(real); };
}

template <bool is_signed>
void halve_integers(const Blocks& blocks) {
  switch (blocks.source.pixel.type.bits) {
    case 8: return halve_elements<1>(blocks, of_small_integers<std::uint16_t, is_signed>);
    case 16: return halve_elements<2>(blocks, of_small_integers<std::uint32_t, is_signed>);
    default:
      halve_elements<4>(blocks, [](const auto& mean) GLU_NG_INLINE_LAMBDA {
        const bool is_exact = !is_signed || mean.is_volume();
        return is_exact ? mean.of_words_exactly(is_signed) : mean.of_signed_words_in_floats();
      });
  }
}

void halve_floats(const Blocks& blocks) {
  if (blocks.source.pixel.type.bits == 16) return halve_elements<2>(blocks, of_reals(Halves{}));
  halve_elements<4>(blocks, [](const auto& mean) GLU_NG_INLINE_LAMBDA {
    return mean.is_volume() ? mean.of_floats_in_doubles() : mean.of_reals(Singles{});
  });
}

void halve_packed(const Blocks& blocks) {
  const Type& type = blocks.source.pixel.type;
  const PackedFractions fractions{PackedFields(type), type.scales_in_double};
  switch (type.bits) {
    case 8: return halve_pixels<1>(blocks, of_reals(fractions));
    case 16: return halve_pixels<2>(blocks, of_reals(fractions));
    default: return halve_pixels<4>(blocks, of_reals(fractions));
  }
}

}  // namespace

void halve(const Source& source, const Target& target, MeanRule rule) {
  GLU_NG_ASSERT(source.size.longest() > 1 && target.size == source.size.halved());
  GLU_NG_ASSERT(source.pixel.type == target.pixel.type && !source.pixel.is_bitmap());
  GLU_NG_ASSERT(!source.swap_bytes && !target.swap_bytes);
  GLU_NG_ASSERT(source.size.width > 1 || target.is_tight());
  if (source.size.width == 1 && !source.is_tight()) {
    const Image tight({source.pixel, source.size});
    copy_pixels(source, tight);
    return halve(tight, target, rule);
  }

  Axis rows = {source.size.height, target.size.height, source.row_stride, target.row_stride};
  Axis slices = {source.size.depth, target.size.depth, source.slice_stride, target.slice_stride};
  std::size_t row_bytes = target.row_bytes;
  // A tight column lies in memory as a row does, so it is halved as one, and its slices as rows.
  for (int width = source.size.width; width == 1; rows = std::exchange(slices, {})) {
    width = rows.source_side;
    row_bytes *= rows.target_side;
  }

  const Blocks blocks = {source, target, rule, rows, slices, row_bytes};
  switch (source.pixel.type.encoding) {
    case Encoding::unsigned_integer: return halve_integers<false>(blocks);
    case Encoding::signed_integer: return halve_integers<true>(blocks);
    case Encoding::floating: return halve_floats(blocks);
    default: return halve_packed(blocks);
  }
}

}  // namespace glung::image
