#include "image/scale_by_pixels.hpp"

#include <array>

#include "image/box_filter.hpp"
#include "image/rows.hpp"

namespace glung::image {
namespace {

// `columns` and `sums` are room for BoxPass.
GLU_NG_INLINE void scale_rows(const Source& source, const Target& target, std::span<Taps> columns,
                              float* sums) {
  const Extent from = source.size, to = target.size;
  const BoxAxis<float> x_axis(from.width, to.width), y_axis(from.height, to.height),
      z_axis(from.depth, to.depth);
  for (int x = 0; x < std::ssize(columns); ++x) columns[x] = x_axis[x];
  const std::size_t components = source.pixel.components;
  RowReader reader(source, SampleRange::sixteen_bit, 2);
  RowWriter writer(target, SampleRange::sixteen_bit);

  for (int slice = 0; slice < to.depth; ++slice) {
    const Taps zs = z_axis[slice];
    for (int row = 0; row < to.height; ++row) {
      const Taps ys = y_axis[row];
      for (int z = zs.first; z <= zs.last; ++z) {
        const auto z_weights = in_every_lane(zs.weight(z));
        for (int y = ys.first; y <= ys.last; ++y) {
          const int wrapped = wrap(y, from.height);
          reader.hold(wrapped, wrapped, wrap(z, from.depth));
          const auto y_weights = in_every_lane(ys.weight(y));
          const BoxPass<float> pass{
              .columns = columns,
              .y_weights = y_weights.data(),
              .z_weights = z_weights.data(),
              .samples = reader.row(wrapped),
              .origin = -1,
              .is_first = y == ys.first && z == zs.first,
              .sums = sums,
              .results = y == ys.last && z == zs.last ? writer.next_row() : nullptr};
          pass(PixelSum<PixelFloats, 1>{}, components);
        }
      }
      writer.finish_row();
    }
  }
}

}  // namespace

void scale_by_pixels(const Source& source, const Target& target) {
  const std::size_t width = target.size.width;
  if (width == 1) {  // A lone column's sums can stay in registers.
    return simd::dispatch([&](auto) GLU_NG_INLINE_LAMBDA {
      std::array<Taps, 1> column;
      std::array<float, 2 * pixel_lanes> sums{};
      scale_rows(source, target, column, sums.data());
    });
  }
  simd::dispatch([&](auto) GLU_NG_INLINE_LAMBDA {
    const Scratch<Taps> columns(width);
    const Scratch<float> sums(2 * pixel_lanes * width);
    scale_rows(source, target, {columns.data(), width}, sums.data());
  });
}

}  // namespace glung::image
