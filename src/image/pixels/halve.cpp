#include "image/pixels/halve.hpp"

#include <utility>

#include "image/pixels/block_means.hpp"
#include "image/pixels/copy.hpp"

namespace glung::image {
namespace {

// The way from row to row, or from slice to slice.
struct Axis {
  int source_side = 1, target_side = 1;
  std::size_t source_stride = 0, target_stride = 0;
};

void halve_blocks(const Source& source, const Target& target, MeanRule rule) {
  Axis rows = {source.size.height, target.size.height, source.row_stride, target.row_stride};
  Axis slices = {source.size.depth, target.size.depth, source.slice_stride, target.slice_stride};
  std::size_t row_bytes = target.row_bytes;
  // A column is laid down as a row, which vectors can work along.
  for (int width = source.size.width; width == 1; rows = std::exchange(slices, {})) {
    width = rows.source_side;
    row_bytes *= rows.target_side;
  }

  const bool has_rows = rows.source_side > 1, has_slices = slices.source_side > 1;
  const std::size_t down = rows.source_stride, back = slices.source_stride;
  const PaddedEnd end(source, 2 * row_bytes + overrun);
  for (std::size_t z = 0; z < static_cast<std::size_t>(slices.target_side); ++z) {
    average({.pixel = source.pixel,
             .rule = rule,
             .first = source.row(0) + 2 * z * back,
             .offsets = {0, has_rows ? down : back, back, back + down},
             .row_count = (has_rows ? 2 : 1) * (has_slices ? 2 : 1),
             .stride = 2 * down,
             .end = end,
             .output = target.row(0) + z * slices.target_stride,
             .output_rows = static_cast<std::size_t>(rows.target_side),
             .output_stride = rows.target_stride,
             .output_row_bytes = row_bytes,
             .output_room = row_bytes + (target.ending == Ending::padded ? overrun : 0)});
  }
}

// Not inlined, so that other images are spared its large stack frame.
[[gnu::noinline]] void halve_tight_copy(const Source& source, const Target& target, MeanRule rule) {
  const Image copy(source.pixel, source.size);
  copy_rows(source, copy);
  halve_blocks(copy, target, rule);
}

}  // namespace

void halve(const Source& source, const Target& target) {
  const MeanRule rule = source.size.depth > 1 ? MeanRule::volume : MeanRule::flat;
  const bool is_loose_column = source.size.width == 1 && !source.is_tight();
  is_loose_column ? halve_tight_copy(source, target, rule) : halve_blocks(source, target, rule);
}

void halve_through_16_bits(const Source& source, const Target& target) {
  halve_blocks(source, target, MeanRule::through_16_bits);
}

}  // namespace glung::image
