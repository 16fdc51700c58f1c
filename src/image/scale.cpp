#include "image/scale.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

#include "image/box_sums.hpp"
#include "image/huge_boxes.hpp"
#include "image/rows.hpp"
#include "image/scale_by_pixels.hpp"
#include "image/scale_evenly.hpp"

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

bool fits_floats(const Extent& from, const Extent& to) {
  return std::max(from.longest(), to.longest()) <= longest_in_floats;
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
  const int y_taps = std::ranges::max(ys, {}, [](const Taps& y) { return y.count(); }).count();
  passes.resize(static_cast<std::size_t>(y_taps) * z.count());
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    fill_lane(passes, lane, source, ys[std::min(lane, ys.size() - 1)], y_taps, z);
  }
}

// A short row length makes rows overlap, and then each must be finished before the next.
int rows_per_strip(const Target& target) {
  return target.row_stride < target.row_bytes ? 1 : static_cast<int>(lane_count());
}

void scale_by_strips(const Source& source, const Target& target) {
  const Boxes boxes(source.size, target.size);
  TileSums sums(source, boxes.x());
  StripWriter writer(target, sums.tiling().widest_output());
  const Scratch<std::int32_t> results(strip_size(target.pixel, sums.tiling().widest_output()));
  std::vector<SourceRows> passes;

  const int step = rows_per_strip(target);
  for (int z = 0; z < target.size.depth; ++z) {
    for (int y = 0; y < target.size.height; y += step) {
      const int rows = std::min(step, target.size.height - y);
      list_passes(source, boxes.y().subspan(y, rows), boxes.z()[z], passes);
      const PerLane<std::byte*> outputs = strip_rows(target, y, rows, z);
      for (const Tile& tile : sums.tiling()) {
        sums.add_up(tile, passes, results.data());
        writer.write(results.data(), outputs, tile.output);
      }
    }
  }
}

bool overlap(const Source& source, const Target& target) {
  return std::less<>()(source.data + source.begin, target.data + target.end) &&
         std::less<>()(target.data + target.begin, source.data + source.end);
}

void scale_apart(const Source& source, const Target& target) {
  // Mesa rounds the mean of four to nearest.
  source.size.is_twice(target.size) ? scale_to_half(source, target) : scale_volume(source, target);
}

}  // namespace

void scale_volume(const Source& source, const Target& target) {
  if (source.size == target.size) {
    scale_to_same_size(source, target);
  } else if (has_huge_boxes(source.size, target.size)) {
    scale_huge_boxes(source, target);
  } else if (suits_pixels(source, target.size) && fits_floats(source.size, target.size)) {
    scale_by_pixels(source, target);
  } else {
    scale_by_strips(source, target);
  }
}

void scale(const Source& source, const Target& target) {
  if (!overlap(source, target)) return scale_apart(source, target);
  // Programs do scale in place, which works on Mesa because it always copies.
  const Scratch<std::byte> bytes(source.end - source.begin);
  std::memcpy(bytes.data(), source.row(0), source.end - source.begin);
  Source copy = source;
  copy.data = bytes.data();
  copy.begin = 0;
  copy.end = source.end - source.begin;
  scale_apart(copy, target);
}

}  // namespace glung::image
