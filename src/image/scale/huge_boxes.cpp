#include "image/scale/huge_boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/pixels/rows.hpp"
#include "image/scale/box_filter.hpp"

namespace glung::image {
namespace {

using Totals = std::array<double, pixel_lanes>;

// Calls visit(range, weight) for the first of the taps, for those in between, and for the last.
template <class Visit>
void for_each_weight(const Taps& taps, int size, const Visit& visit) {
  visit(PixelRange{wrap(taps.first, size), 1}, double{taps.first_weight});
  if (taps.count() > 2) visit(PixelRange{taps.first + 1, taps.count() - 2}, 1.0);
  if (taps.count() > 1) visit(PixelRange{wrap(taps.last, size), 1}, double{taps.last_weight});
}

void prefetch_below(const Source& source, const Region& part) {
  const std::size_t bits = source.pixel.bits();
  const std::size_t start = 4 * source.row_stride + part.columns.first * bits / 8;
  for (std::size_t at = 0; at < part.columns.count * bits / 8; at += cache_line) {
    prefetch(source.row(part.y, part.z), start + at);
  }
}

// Adds the components of a region's pixels, at one weight.
void add_region(const Source& source, const Region& region, double weight, Totals& totals) {
  // A group is whole vectors and whole pixels. A part has few enough for floats to sum exactly.
  constexpr std::size_t group = 3 * max_lanes;
  const std::size_t components = source.pixel.components;
  std::array<double, group> sums{};
  alignas(cache_line) std::array<float, part_samples + group> samples;
  for_each_part(source.pixel, region, [&](const Region& part, std::size_t stride) {
    prefetch_below(source, part);
    decode_region(source, SampleRange::sixteen_bit, part, samples.data(), stride);
    const std::size_t count = stride * part.rows;
    std::fill_n(&samples[count], group, 0.0F);
    with_words([&]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
      using Floats = Like<float, Words>;
      PixelSum<Floats, group / lanes_of<Words>> sum;
      for (std::size_t at = 0; at < count; at += group) sum.add(&samples[at], splat<Floats>(1.0F));
      sum.store(samples.data());
      for (std::size_t i = 0; i < group; ++i) sums[i] += samples[i];
    });
  });
  for (std::size_t i = 0; i < group; ++i) totals[i % components] += weight * sums[i];
}

PixelFloats mean_of_box(const Source& source, const Taps& xs, const Taps& ys, const Taps& zs) {
  Totals totals{};
  double area = 0;
  for (int z = zs.first; z <= zs.last; ++z) {
    for_each_weight(ys, source.size.height, [&](PixelRange rows, double y_weight) {
      for_each_weight(xs, source.size.width, [&](PixelRange columns, double x_weight) {
        const double weight = x_weight * y_weight * zs.weight(z);
        add_region(source, {columns, rows.first, rows.count, wrap(z, source.size.depth)}, weight,
                   totals);
        area += weight * columns.count * rows.count;
      });
    });
  }
  PixelFloats mean{};
  for (std::size_t c = 0; c < pixel_lanes; ++c) {
    mean[c] = static_cast<float>(std::round(totals[c] / area));
  }
  return mean;
}

}  // namespace

void scale_huge_boxes(const Source& source, const Target& target) {
  const Boxes boxes(source.size, target.size);
  RowWriter writer(target, SampleRange::sixteen_bit);
  for (const Taps& zs : boxes.z()) {
    for (const Taps& ys : boxes.y()) {
      float* out = writer.next_row();
      for (const Taps& xs : boxes.x()) {
        simd::store(out, mean_of_box(source, xs, ys, zs));
        out += target.pixel.components;
      }
      writer.finish_row();
    }
  }
}

}  // namespace glung::image
