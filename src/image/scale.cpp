#include "image/scale.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

#include "image/box_sums.hpp"
#include "image/halve.hpp"
#include "image/huge_boxes.hpp"
#include "image/scale_by_pixels.hpp"

namespace glung::image {
namespace {

// Float sums of more source pixels than this drift visibly, and in the end stop growing.
constexpr double largest_float_box = 65536;

bool has_huge_boxes(const Extent& from, const Extent& to) {
  if (static_cast<double>(from.rows()) * from.width <= largest_float_box) return false;
  const auto shrinkage = [](double a, double b) { return std::max(a / b, 1.0); };
  return shrinkage(from.width, to.width) * shrinkage(from.height, to.height) *
             shrinkage(from.depth, to.depth) >
         largest_float_box;
}

// Whether a pixel in each vector is faster than a row in each lane, by a rule fitted to timings.
// Strips take longer to set up, and the more components there are, the more rows they need to pay.
bool suits_pixels(const Source& source, const Extent& to) {
  const Extent from = source.size;
  const std::int64_t row_cost = lane_count() == max_lanes ? 2 : 3;  // SSE2 shifts lanes one by one.
  const std::int64_t excess = row_cost * to.height - source.pixel.components;
  const bool is_faster = excess < 128 && excess * (std::int64_t{from.width} + to.width) <= 160;
  return is_faster && from.width <= std::int64_t{most_shrinkage_by_pixels} * to.width &&
         std::max({from.width, from.height, from.depth, to.width, to.depth}) <= longest_in_floats;
}

// Fills one lane of `passes` with the source rows of an output row, `y_taps` for each slice. Those
// beyond its box have weight 0.
void fill_lane(std::span<SourceRows> passes, std::size_t lane, const Source& source, const Taps y,
               int y_taps, const Taps z) {
  auto pass = passes.begin();
  for (int slice = z.first; slice <= z.last; ++slice) {
    const std::byte* const top = source.row(0, wrap(slice, source.size.depth));
    const float z_weight = z.weight(slice);
    for (int row = y.first; row < y.first + y_taps; ++row, ++pass) {
      pass->rows[lane] = top + wrap(std::min(row, y.last), source.size.height) * source.row_stride;
      pass->y_weights[lane] = y.weight(row);
      pass->z_weights[lane] = z_weight;
    }
  }
}

// The passes that make the output rows `ys` of slice `z`. Lanes left over repeat the last row.
void list_passes(const Source& source, std::span<const Taps> ys, const Taps& z,
                 std::vector<SourceRows>& passes) {
  const int y_taps = std::ranges::max(ys, {}, &Taps::count).count();
  passes.resize(static_cast<std::size_t>(y_taps) * z.count());
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    fill_lane(passes, lane, source, ys[std::min(lane, ys.size() - 1)], y_taps, z);
  }
}

// A short row length makes rows overlap, and then each must be finished before the next.
int rows_per_strip(const Target& target) {
  return target.row_stride < target.row_bytes ? 1 : static_cast<int>(lane_count());
}

void scale_by_strips(const Source& source, const Target& target, float bias) {
  const Boxes boxes(source.size, target.size);
  TileSums sums(source, boxes.x());
  StripWriter writer(target, sums.tiling().widest_output());
  const Vectors<std::int32_t> results(strip_size(target.pixel, sums.tiling().widest_output()));
  std::vector<SourceRows> passes;

  const int step = rows_per_strip(target);
  for (int z = 0; z < target.size.depth; ++z) {
    for (int y = 0; y < target.size.height; y += step) {
      const int rows = std::min(step, target.size.height - y);
      list_passes(source, boxes.y().subspan(y, rows), boxes.z()[z], passes);
      const PerLane<std::byte*> outputs = strip_rows(target, y, rows, z);
      for (const Tile& tile : sums.tiling()) {
        with_pixel_sum(
            source.pixel.components,
            BoxDivision{sums.sum(tile, passes), tile.output.count, bias, results.data()});
        writer.write_16_bit(results.data(), outputs, tile.output);
      }
    }
  }
}

// At equal sizes the filter gives back each sample, so only the type and the layout change.
void retype_by_strips(const Source& source, const Target& target) {
  const auto [width, height, depth] = source.size;
  const int tile = std::min(width, 64);
  StripReader reader(source, SampleRange::sixteen_bit, tile);
  StripWriter writer(target, tile);
  const Vectors<float> samples(strip_size(source.pixel, tile));
  const Vectors<std::int32_t> results(strip_size(target.pixel, tile));

  const int step = rows_per_strip(target);
  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; y += step) {
      const int rows = std::min(step, height - y);
      const auto inputs = strip_rows(source, y, rows, z);
      const auto outputs = strip_rows(target, y, rows, z);
      for (int x = 0; x < width; x += tile) {
        const PixelRange pixels = {x, std::min(tile, width - x)};
        reader.read(inputs, pixels, samples.data());
        with_words([&]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
          const std::size_t count = lanes_of<Words> * pixels.count * source.pixel.components;
          std::transform(samples.data(), samples.data() + count, results.data(),
                         [](float sample) { return static_cast<std::int32_t>(sample); });
        });
        writer.write_16_bit(results.data(), outputs, pixels);
      }
    }
  }
}

void scale_in_floats(const Source& source, const Target& target, float bias) {
  if (suits_pixels(source, target.size)) {
    scale_by_pixels(source, target, bias);
  } else if (source.size == target.size) {
    retype_by_strips(source, target);
  } else {
    scale_by_strips(source, target, bias);
  }
}

bool overlap(const Source& source, const Target& target) {
  return std::less<>()(source.data + source.begin, target.data + target.end) &&
         std::less<const std::byte*>()(target.data + target.begin, source.data + source.end);
}

// A lone row fills one lane. Where it keeps its length, it can be folded to fill them all.
template <class Byte>
View<Byte> folded(const View<Byte>& image) {
  constexpr int folds = max_lanes;
  return {Layout(image.pixel, {image.size.width / folds, folds},
                 {.alignment = 1, .swap_bytes = image.swap_bytes}),
          image.row(0), image.spare};
}

bool stays_bytes_or_floats(const Source& source, const Target& target) {
  const Type& type = source.pixel.type;
  return (type == unsigned_byte || type == single_float) && target.pixel.type == type &&
         !source.pixel.is_index && !target.swap_bytes;
}

void scale_apart(const Source& source, const Target& target) {
  const Extent from = source.size;
  const Extent to = target.size;
  // Setting up the faster ways takes longer than filtering this many pixels.
  const bool is_tiny = from.width * from.rows() <= 32;
  if (!is_tiny && from == to && from.rows() == 1 && from.width % max_lanes == 0 &&
      !source.pixel.is_bitmap() && !target.pixel.is_bitmap()) {
    scale_volume(folded(source), folded(target));
  } else if (!from.is_twice(to)) {
    scale_volume(source, target);
  } else if (!is_tiny && stays_bytes_or_floats(source, target)) {
    halve_through_16_bits(source, target);
  } else {
    scale_in_floats(source, target, 2);  // Mesa rounds the mean of four to nearest.
  }
}

}  // namespace

void scale_volume(const Source& source, const Target& target) {
  if (has_huge_boxes(source.size, target.size)) {
    scale_huge_boxes(source, target);
  } else {
    scale_in_floats(source, target, 0.5F);
  }
}

void scale(const Source& source, const Target& target) {
  if (!overlap(source, target)) return scale_apart(source, target);
  // Programs do scale in place, which works on Mesa because it always copies.
  Image copy(source);
  std::memcpy(copy.target().row(0), source.row(0), source.end - source.begin);
  scale_apart(copy.source(), target);
}

}  // namespace glung::image
