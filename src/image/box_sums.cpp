#include "image/box_sums.hpp"

#include <algorithm>

namespace glung::image {
namespace {

constexpr int strip_vectors = 384;

template <class Real>
void find_boxes(int from, std::span<Taps> boxes) {
  const auto to = static_cast<int>(boxes.size());
  const Real ratio = static_cast<Real>(from) / static_cast<Real>(to);
  const Real radius = from > to ? ratio / 2 : Real{0.5};
  for (int i = 0; i < to; ++i) {
    const Real centre = ratio * (static_cast<Real>(i) + Real{0.5});
    const Real low = centre - radius;
    const Real high = centre + radius;
    const int first = static_cast<int>(low) - (low < 0 ? 1 : 0);
    const int whole = static_cast<int>(high);
    const int last = std::min(whole - (static_cast<Real>(whole) == high ? 1 : 0), from);
    boxes[i] = {first, last, static_cast<float>(std::min(high, static_cast<Real>(first + 1)) - low),
                static_cast<float>(high - static_cast<Real>(last))};
  }
}

// Adds one strip of source rows to the sums of a tile.
struct Pass {
  template <class Floats, int components>
  GLU_NG_INLINE void operator()(PixelSum<Floats, components> zero) const {
    constexpr std::size_t step = components * lanes_of<Floats>;
    const Pass pass = *this;
    const auto y_weight = load_as<Floats>(rows->y_weights.data());
    const auto z_weight = load_as<Floats>(rows->z_weights.data());
    float* saved = sums;

    for (const Taps& taps : pass.columns) {
      auto sum = zero;
      Floats area{};
      if (!pass.is_first) {
        sum.load(saved);
        area = load_as<Floats>(saved + step);
      }
      const auto add = [&](const float* pixel, const Floats& weight) GLU_NG_INLINE_LAMBDA {
        sum.add(pixel, weight);
        area += weight;
      };
      const float* pixel = pass.strip + (taps.first - pass.origin) * step;
      const float* const last = pass.strip + (taps.last - pass.origin) * step;
      add(pixel, taps.first_weight * y_weight * z_weight);
      if (pixel != last) [[likely]] {
        while ((pixel += step) != last) add(pixel, y_weight * z_weight);
        add(last, taps.last_weight * y_weight * z_weight);
      }
      sum.store(saved);
      simd::store(saved + step, area);
      saved += step + lanes_of<Floats>;
    }
  }

  std::span<const Taps> columns;
  const SourceRows* rows;
  const float* strip;
  std::ptrdiff_t origin;  // The source column at which `strip` starts.
  bool is_first;
  float* sums;
};

}  // namespace

Boxes::Boxes(const Extent& from, const Extent& to)
    : taps_(std::make_unique_for_overwrite<Taps[]>(std::size_t{0} + to.width + to.height +
                                                   to.depth)) {
  // Mesa's floats cannot hold the centres of pixels further out.
  constexpr int longest_in_floats = 1 << 23;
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
      tiling_(columns, components_, strip_vectors),
      reader_(source, SampleRange::sixteen_bit, tiling_.widest_source()),
      strip_(strip_size(source.pixel, tiling_.widest_source())),
      sums_(static_cast<std::size_t>(tiling_.widest_output()) * (components_ + 1)) {}

const float* TileSums::sum(const Tile& tile, std::span<const SourceRows> passes) {
  const auto columns = columns_.subspan(tile.output.first, tile.output.count);
  for (const SourceRows& rows : passes) {
    reader_.read(rows.rows, tile.source, strip_.data());
    with_pixel_sum(components_, Pass{columns, &rows, strip_.data(), tile.source.first,
                                     &rows == passes.data(), sums_.data()});
  }
  return sums_.data();
}

}  // namespace glung::image
