#include "image/halve.hpp"

#include "base/simd.hpp"
#include "image/copy.hpp"
#include "image/means.hpp"

namespace glung::image {
namespace {

GLU_NG_INLINE void halve_rows(const Source& source, const Target& target, MeanRule rule) {
  const bool has_rows = source.size.height > 1, has_slices = source.size.depth > 1;
  const std::size_t down = source.row_stride, back = source.slice_stride;
  const PaddedEnd end(source, source.row_bytes + overrun);
  for (int z = 0; z < target.size.depth; ++z) {
    average({.pixel = source.pixel,
             .rule = rule,
             .first = source.row(0, 2 * z),
             .offsets = {0, has_rows ? down : back, back, back + down},
             .row_count = (has_rows ? 2 : 1) * (has_slices ? 2 : 1),
             .stride = 2 * down,
             .end = end,
             .output = target.row(0, z),
             .output_rows = static_cast<std::size_t>(target.size.height),
             .output_stride = target.row_stride,
             .output_row_bytes = target.row_bytes,
             .output_room = target.row_bytes + (target.ending == Ending::padded ? overrun : 0)});
  }
}

// Columns are laid down as rows, which vectors can work along.
void halve_tight_columns(const Source& source, const Target& target, MeanRule rule) {
  const Extent size = source.size;
  const Extent flat = size.height > 1 ? Extent{size.height, size.depth} : Extent{size.depth};
  halve_rows({source.row(0), source.ending, source.pixel, flat},
             {target.row(0), target.ending, source.pixel, flat.halved()}, rule);
}

// Not inlined, so that other images are spared its large stack frame.
[[gnu::noinline]] void halve_copy(const Source& source, const Target& target) {
  const Image copy(source.pixel, source.size);
  copy_rows(source, copy);
  halve(copy, target);
}

}  // namespace

void halve(const Source& source, const Target& target) {
  const Extent size = source.size;
  if (size.width == 1 && !source.is_tight()) return halve_copy(source, target);
  const MeanRule rule = size.depth > 1 ? MeanRule::volume : MeanRule::flat;
  size.width > 1 ? halve_rows(source, target, rule) : halve_tight_columns(source, target, rule);
}

void halve_through_16_bits(const Source& source, const Target& target) {
  halve_rows(source, target, MeanRule::through_16_bits);
}

}  // namespace glung::image
