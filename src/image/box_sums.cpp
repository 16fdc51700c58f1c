#include "image/box_sums.hpp"

#include <algorithm>

namespace glung::image {
namespace {

constexpr int sum_strip_vectors = 384;

template <class Real>
void find_boxes(int from, std::span<Taps> boxes) {
  const BoxAxis<Real> axis(from, static_cast<int>(boxes.size()));
  for (int i = 0; i < std::ssize(boxes); ++i) boxes[i] = axis[i];
}

}  // namespace

Boxes::Boxes(const Extent& from, const Extent& to)
    : taps_(std::make_unique_for_overwrite<Taps[]>(std::size_t{0} + to.width + to.height +
                                                   to.depth)) {
  Taps* next = taps_.get();
  for (std::size_t axis = 0; axis < axes_.size(); next += axes_[axis++].size()) {
    const int inputs = from.sides()[axis], outputs = to.sides()[axis];
    const bool fits = std::max(inputs, outputs) <= longest_in_floats;
    axes_[axis] = std::span(next, outputs);
    (fits ? find_boxes<float> : find_boxes<double>)(inputs, axes_[axis]);
  }
}

TileSums::TileSums(const Source& source, std::span<const Taps> columns)
    : components_(source.pixel.components),
      columns_(columns),
      tiling_(columns, components_, sum_strip_vectors),
      reader_(source, SampleRange::sixteen_bit, tiling_.widest_source()),
      strip_(strip_size(source.pixel, tiling_.widest_source())),
      sums_(static_cast<std::size_t>(tiling_.widest_output()) * (components_ + 1) * max_lanes) {}

void TileSums::add_up(const Tile& tile, std::span<const SourceRows> passes, std::int32_t* results) {
  const auto columns = columns_.subspan(tile.output.first, tile.output.count);
  for (const SourceRows& rows : passes) {
    reader_.read(rows.rows, tile.source, strip_.data());
    with_pixel_sum(components_, BoxPass<std::int32_t>{
                                    columns, rows.y_weights.data(), rows.z_weights.data(),
                                    strip_.data(), tile.source.first, &rows == passes.data(),
                                    sums_.data(), &rows == &passes.back() ? results : nullptr});
  }
}

}  // namespace glung::image
