#include "image/scale/scale_by_strips.hpp"

#include <algorithm>
#include <vector>

#include "image/pixels/strip.hpp"
#include "image/scale/box_filter.hpp"

namespace glung::image {
namespace {

constexpr int box_strip_vectors = 384;

// One source row for each lane of a strip.
struct SourceRows {
  PerLane<const std::byte*> rows{};
  PerLane<float> y_weights{};
  PerLane<float> z_weights{};
};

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
  int y_taps = 0;
  for (const Taps& y : ys) y_taps = std::max(y_taps, y.count());
  passes.resize(static_cast<std::size_t>(y_taps) * z.count());
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    fill_lane(passes, lane, source, ys[std::min(lane, ys.size() - 1)], y_taps, z);
  }
}

class StripScaler {
 public:
  StripScaler(const Source& source, const Target& target) : source_(source), target_(target) {}

  void run() {
    const auto [width, height, depth] = target_.size;
    // A short row length makes rows overlap, and then each must be finished before the next.
    const int step = target_.row_stride < target_.row_bytes ? 1 : static_cast<int>(lane_count());
    for (int z = 0; z < depth; ++z) {
      for (int y = 0; y < height; y += step) {
        const int rows = std::min(step, height - y);
        list_passes(source_, boxes_.y().subspan(y, rows), boxes_.z()[z], passes_);
        const PerLane<std::byte*> outputs = strip_rows(target_, y, rows, z);
        for (const Tile& tile : tiling_) {
          filter(tile);
          writer_.write(results_.data(), outputs, tile.output);
        }
      }
    }
  }

 private:
  void filter(const Tile& tile) {
    for (const SourceRows& pass : passes_) {
      reader_.read(pass.rows, tile.source, strip_.data());
      with_pixel_sum(
          source_.pixel.components,
          BoxPass<std::int32_t>{.columns = boxes_.x().subspan(tile.output.first, tile.output.count),
                                .y_weights = pass.y_weights.data(),
                                .z_weights = pass.z_weights.data(),
                                .samples = strip_.data(),
                                .origin = tile.source.first,
                                .is_first = &pass == &passes_.front(),
                                .sums = sums_.data(),
                                .results = &pass == &passes_.back() ? results_.data() : nullptr,
                                .has_unit_areas = has_unit_areas_});
    }
  }

  const Source& source_;
  const Target& target_;
  Boxes boxes_{source_.size, target_.size};
  bool has_unit_areas_ = has_unit_areas(source_.size, target_.size);
  Tiling tiling_{boxes_.x(), source_.pixel.components, box_strip_vectors};
  StripReader reader_{source_, SampleRange::sixteen_bit, tiling_.widest_source()};
  StripWriter writer_{target_, tiling_.widest_output()};
  std::vector<SourceRows> passes_;
  Scratch<float> strip_{strip_size(source_.pixel, tiling_.widest_source())};
  Scratch<float> sums_{max_lanes * tiling_.widest_output() * (source_.pixel.components + 1)};
  Scratch<std::int32_t> results_{strip_size(target_.pixel, tiling_.widest_output())};
};

}  // namespace

void scale_by_strips(const Source& source, const Target& target) {
  StripScaler(source, target).run();
}

}  // namespace glung::image
