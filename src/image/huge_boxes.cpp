#include "image/huge_boxes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <vector>

#include "image/box_sums.hpp"

namespace glung::image {
namespace {

// Output columns, cut into runs of one weight that are short enough for floats to sum exactly.
struct Runs {
  struct Share {
    int first, last;
    std::size_t column;
    double weight;
  };

  explicit Runs(std::span<const Taps> boxes) : columns(boxes.size()) {
    constexpr int longest = 64;
    for (std::size_t column = 0; column < columns; ++column) {
      const Taps box = boxes[column];
      for (int first = box.first; first <= box.last; first = shares.back().last + 1) {
        const bool is_edge = first == box.first || first == box.last;
        const int last = is_edge ? first : std::min(first + longest, box.last) - 1;
        shares.push_back({first, last, column, box.weight(first)});
      }
    }
    // Neighbouring boxes overlap, and tiles need their taps in order.
    std::ranges::sort(shares, {},
                      [](const Share& run) { return std::tuple(run.last, run.first, run.column); });
    for (const Share& run : shares) taps.push_back({run.first, run.last, 1, 1});
  }

  std::size_t columns;
  std::vector<Share> shares;
  std::vector<Taps> taps;
};

// For each column of one output row, the totals of its components and then of its weights. Here
// the lanes hold successive source rows.
std::vector<double> total_row(const Source& source, const Taps& y, const Taps& z, const Runs& runs,
                              TileSums& sums) {
  const std::size_t lanes = lane_count();
  const std::size_t stride = source.pixel.components + 1;
  std::vector<double> totals(runs.columns * stride);
  SourceRows rows;
  rows.y_weights.fill(1);
  rows.z_weights.fill(1);
  for (int slice = z.first; slice <= z.last; ++slice) {
    for (int row = y.first; row <= y.last;) {
      PerLane<double> weights{};
      for (std::size_t lane = 0; lane < lanes; ++lane, ++row) {
        rows.rows[lane] = source.row(wrap(std::min(row, y.last), source.size.height),
                                     wrap(slice, source.size.depth));
        weights[lane] = double{y.weight(row)} * z.weight(slice);
      }
      for (const Tile& tile : sums.tiling()) {
        sums.add_up(tile, {&rows, 1}, nullptr);
        const float* sum = sums.sums();
        for (int run = tile.output.first; run < tile.output.first + tile.output.count; ++run) {
          const Runs::Share& share = runs.shares[run];
          for (std::size_t c = 0; c < stride; ++c, sum += lanes) {
            totals[share.column * stride + c] +=
                share.weight * std::inner_product(sum, sum + lanes, weights.begin(), 0.0);
          }
        }
      }
    }
  }
  return totals;
}

}  // namespace

void scale_huge_boxes(const Source& source, const Target& target) {
  const Boxes boxes(source.size, target.size);
  const Runs runs(boxes.x());
  TileSums sums(source, runs.taps);
  StripWriter writer(target, 1);
  const Scratch<std::int32_t> result(strip_size(target.pixel, 1));
  const std::size_t lanes = lane_count();
  const std::size_t components = source.pixel.components;

  for (std::int64_t row = 0; row < target.size.rows(); ++row) {
    const auto y = static_cast<int>(row % target.size.height);
    const auto z = static_cast<int>(row / target.size.height);
    const std::vector<double> totals = total_row(source, boxes.y()[y], boxes.z()[z], runs, sums);
    const PerLane<std::byte*> outputs = strip_rows(target, y, 1, z);
    for (int x = 0; x < target.size.width; ++x) {
      const double* total = &totals[x * (components + 1)];
      for (std::size_t c = 0; c < components; ++c) {
        const auto mean = static_cast<std::int32_t>(std::lround(total[c] / total[components]));
        std::fill_n(result.data() + c * lanes, lanes, mean);
      }
      writer.write(result.data(), outputs, {x, 1});
    }
  }
}

}  // namespace glung::image
