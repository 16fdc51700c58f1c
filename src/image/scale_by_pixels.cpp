#include "image/scale_by_pixels.hpp"

#include <array>

#include "image/box_filter.hpp"
#include "image/rows.hpp"

namespace glung::image {
namespace {

GLU_NG_INLINE void scale_rows(const Source& source, const Target& target) {
  const Extent from = source.size, to = target.size;
  const BoxAxis<float> x_axis(from.width, to.width), y_axis(from.height, to.height),
      z_axis(from.depth, to.depth);
  const Scratch<Taps> columns(to.width);
  for (int x = 0; x < to.width; ++x) columns.data()[x] = x_axis[x];
  const Scratch<float> sums(2 * pixel_lanes * to.width);
  RowReader reader(source, SampleRange::sixteen_bit, 2);
  RowWriter writer(target, SampleRange::sixteen_bit);

  for (int slice = 0; slice < to.depth; ++slice) {
    const Taps zs = z_axis[slice];
    for (int row = 0; row < to.height; ++row) {
      const Taps ys = y_axis[row];
      for (int z = zs.first; z <= zs.last; ++z) {
        for (int y = ys.first; y <= ys.last; ++y) {
          const int wrapped = wrap(y, from.height);
          reader.hold(wrapped, wrapped, wrap(z, from.depth));
          const float yw = ys.weight(y), zw = zs.weight(z);
          const std::array y_weights = {yw, yw, yw, yw}, z_weights = {zw, zw, zw, zw};
          BoxPass<float>{.columns = std::span(columns.data(), to.width),
                         .y_weights = y_weights.data(),
                         .z_weights = z_weights.data(),
                         .samples = reader.row(wrapped),
                         .origin = -1,
                         .is_first = y == ys.first && z == zs.first,
                         .sums = sums.data(),
                         .results = y == ys.last && z == zs.last ? writer.next_row() : nullptr}(
              PixelSum<PixelFloats, 1>{}, source.pixel.components);
        }
      }
      writer.finish_row();
    }
  }
}

}  // namespace

void scale_by_pixels(const Source& source, const Target& target) {
  simd::dispatch([&](auto) GLU_NG_INLINE_LAMBDA { scale_rows(source, target); });
}

}  // namespace glung::image
