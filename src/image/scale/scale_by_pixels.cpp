#include "image/scale/scale_by_pixels.hpp"

#include <algorithm>
#include <array>

#include "image/pixels/rows.hpp"
#include "image/scale/box_filter.hpp"

namespace glung::image {
namespace {

// The sums of one output row. `results` are given with the last source row.
struct RowSums {
  GLU_NG_INLINE void add_row(const float* samples, float y_weight, bool is_first,
                             float* results) const {
    const auto y_weights = splat<PixelFloats>(y_weight), z_weights = splat<PixelFloats>(z_weight);
    const BoxPass<float> pass{.columns = columns,
                              .y_weights = &y_weights,
                              .z_weights = &z_weights,
                              .samples = samples,
                              .origin = -1,
                              .is_first = is_first,
                              .sums = sums,
                              .results = results};
    pass(PixelSum<PixelFloats, 1>{}, components);
  }

  GLU_NG_INLINE void add_slice(RowReader& reader, const Taps& ys, int z, bool is_first,
                               float* results) const {
    const int top = wrap(ys.first, height), bottom = wrap(ys.last, height);
    reader.hold(top, top, z);
    add_row(reader.row(top), ys.first_weight, is_first, ys.count() == 1 ? results : nullptr);
    if (ys.count() == 1) return;
    for (int y = ys.first + 1; y < ys.last;) {
      reader.hold(y, y, z);
      const int end = std::min(ys.last, reader.end_of_held());
      for (; y < end; ++y) add_row(reader.row(y), 1, false, nullptr);
    }
    reader.hold(bottom, bottom, z);
    add_row(reader.row(bottom), ys.last_weight, false, results);
  }

  std::span<const Taps> columns;
  float* sums;
  std::size_t components;
  int height;  // Of the source.
  float z_weight;
};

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
        const RowSums row_sums = {columns, sums, components, from.height, zs.weight(z)};
        row_sums.add_slice(reader, ys, wrap(z, from.depth), z == zs.first,
                           z == zs.last ? writer.next_row() : nullptr);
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
