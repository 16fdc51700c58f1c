// Mesa sums each output pixel in floats, tap by tap, with x varying fastest. Two separable passes
// would round differently, so we keep its sum and gain the speed from strips (strip.hpp).
#include "image/scale.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "image/halve.hpp"
#include "image/strip.hpp"
#include "image/taps.hpp"

namespace glung::image {
namespace {

constexpr int strip_vectors = 384;

// Float sums of more source pixels than this drift visibly, and in the end stop growing.
constexpr double largest_float_box = 65536;

template <class Real>
Taps box_taps_in(int from, int to, int position) {
  const Real ratio = static_cast<Real>(from) / static_cast<Real>(to);
  const Real centre = ratio * (static_cast<Real>(position) + Real{0.5});
  const Real radius = from > to ? ratio / 2 : Real{0.5};
  const Real low = centre - radius;
  const Real high = centre + radius;
  const int first = static_cast<int>(low) - (low < 0 ? 1 : 0);
  const int whole = static_cast<int>(high);
  const int last = std::clamp(static_cast<Real>(whole) == high ? whole - 1 : whole, first, from);
  return {first, last, static_cast<float>(std::min(high, static_cast<Real>(first + 1)) - low),
          static_cast<float>(high - static_cast<Real>(last))};
}

Taps box_taps(int from, int to, int position) {
  if (from == to) return {position, position, 1, 1};
  // Mesa's floats cannot hold the centres of pixels further out.
  constexpr int longest_in_floats = 1 << 23;
  return std::max(from, to) <= longest_in_floats ? box_taps_in<float>(from, to, position)
                                                 : box_taps_in<double>(from, to, position);
}

std::vector<Taps> all_box_taps(int from, int to) {
  std::vector<Taps> taps(to);
  for (int i = 0; i < to; ++i) taps[i] = box_taps(from, to, i);
  return taps;
}

int wrap(int position, int size) {
  return position < 0 ? size - 1 : position < size ? position : 0;
}

// One source row for each lane of a strip.
struct SourceRows {
  PerLane<const std::byte*> rows{};
  PerLane<float> y_weights{};
  PerLane<float> z_weights{};
};

// Adds one strip of source rows to the sums of a tile.
struct Pass {
  template <class Floats, int components>
  GLU_NG_INLINE void operator()(PixelSum<Floats, components> zero) const {
    constexpr std::size_t lanes = lanes_of<Floats>;
    constexpr std::size_t step = components * lanes;
    const Pass pass = *this;
    const auto y_weight = load_as<Floats>(rows->y_weights.data());
    const auto z_weight = load_as<Floats>(rows->z_weights.data());
    const Floats inner_weight = y_weight * z_weight;
    const auto offset = to<double>(splat<Floats>(bias));
 float* saved = sums;
    std::int32_t* result = results;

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
      if (pixel != last) {
        while ((pixel += step) != last) add(pixel, inner_weight);
        add(last, taps.last_weight * y_weight * z_weight);
      }

      if (result == nullptr) {
        sum.store(saved);
        simd::store(saved + step, area);
      } else {
        // Mesa divides in double precision and truncates. A quotient of floats is a whole number
        // or misses one by 2^-41 of itself, so this slightly large reciprocal does the same.
        const auto reciprocal = (1 + 0x1p-46) / to<double>(area);
        sum.for_each([&](const Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
          const auto mean = to<std::int32_t>((to<double>(total) + offset) * reciprocal);
          simd::store(result + at, at_most(mean, 65535));
        });
        result += step;
      }
      saved += step + lanes;
    }
  }

  std::span<const Taps> columns;
  const SourceRows* rows;
  const float* strip;
  int origin;  // The source column at which `strip` starts.
  bool is_first;
  float* sums;            // For each column, its components and then its total weight.
  std::int32_t* results;  // Null, except in the last pass.
  float bias;
};

// The buffers through which a tile goes from the source to its sums.
class TileSums {
 public:
  TileSums(const Source& source, std::span<const Taps> columns, float bias)
      : components_(source.pixel.components),
        columns_(columns),
        bias_(bias),
        tiling_(columns, components_, strip_vectors),
        reader_(source, SampleRange::sixteen_bit, tiling_.widest_source()),
        strip_(strip_size(source.pixel, tiling_.widest_source())),
        sums_(static_cast<std::size_t>(tiling_.widest_output()) * (components_ + 1)) {}

  const Tiling& tiling() const { return tiling_; }
  const float* sums() const { return sums_.data(); }

  void add(const Tile& tile, const SourceRows& rows, bool is_first, std::int32_t* results) {
    reader_.read(rows.rows, tile.source, strip_.data());
    with_pixel_sum(components_,
                   Pass{columns_.subspan(tile.output.first, tile.output.count), &rows,
                        strip_.data(), tile.source.first, is_first, sums_.data(), results, bias_});
  }

 private:
  int components_;
  std::span<const Taps> columns_;
  float bias_;
  Tiling tiling_;
  StripReader reader_;
  Vectors<float> strip_;
  Vectors<float> sums_;
};

// The rows and slices that make up one output row, counted through all slices.
struct RowTaps {
  RowTaps() = default;
  RowTaps(const Source& source, const Target& target, std::int64_t row) {
    const int at_z = target.size.depth == 1 ? 0 : static_cast<int>(row / target.size.height);
    const auto at_y = static_cast<int>(row - std::int64_t{at_z} * target.size.height);
    output = target.row(at_y, at_z);
    y = box_taps(source.size.height, target.size.height, at_y);
    z = box_taps(source.size.depth, target.size.depth, at_z);
  }

  // Beyond the last tap, the weight is 0.
  void assign(const Source& source, int y_tap, int z_tap, SourceRows& to, std::size_t lane) const {
    to.rows[lane] = source.row(wrap(std::min(y.first + y_tap, y.last), source.size.height),
                               wrap(std::min(z.first + z_tap, z.last), source.size.depth));
    to.y_weights[lane] = y.weight(y.first + y_tap);
    to.z_weights[lane] = z.weight(z.first + z_tap);
  }

  std::byte* output;
  Taps y;
  Taps z;
};

void list_passes(const Source& source, std::span<const RowTaps> lanes,
                 std::vector<SourceRows>& passes) {
  int y_taps = 0;
  int z_taps = 0;
  for (const RowTaps& lane : lanes) {
    y_taps = std::max(y_taps, lane.y.count());
    z_taps = std::max(z_taps, lane.z.count());
  }
  passes.resize(static_cast<std::size_t>(y_taps) * z_taps);
  auto pass = passes.begin();
  for (int z_tap = 0; z_tap < z_taps; ++z_tap) {
    for (int y_tap = 0; y_tap < y_taps; ++y_tap, ++pass) {
      for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i].assign(source, y_tap, z_tap, *pass, i);
    }
  }
}

void scale_in_floats(const Source& source, const Target& target, float bias) {
  const std::vector<Taps> columns = all_box_taps(source.size.width, target.size.width);
  TileSums sums(source, columns, bias);
  StripWriter writer(target, sums.tiling().widest_output());
  const Vectors<std::int32_t> results(strip_size(target.pixel, sums.tiling().widest_output()));
  std::vector<SourceRows> passes;

  // A short row length makes rows overlap, and then each must be finished before the next.
  const std::size_t lanes = lane_count();
  const std::int64_t step = target.row_stride < target.row_bytes ? 1 : lanes;
  for (std::int64_t row = 0; row < target.size.rows(); row += step) {
    // Lanes that are left over repeat the last row.
    const auto last_lane = static_cast<std::size_t>(std::min(step, target.size.rows() - row) - 1);
    PerLane<RowTaps> taps;
    PerLane<std::byte*> outputs{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      taps[lane] = lane > last_lane ? taps[last_lane] : RowTaps(source, target, row + lane);
      outputs[lane] = taps[lane].output;
    }
    list_passes(source, {taps.data(), lanes}, passes);
    for (const Tile& tile : sums.tiling()) {
      for (const SourceRows& rows : passes) {
        sums.add(tile, rows, &rows == &passes.front(),
                 &rows == &passes.back() ? results.data() : nullptr);
      }
      writer.write_16_bit(results.data(), outputs, tile.output);
    }
  }
}

// Output columns, cut into runs of one weight that are short enough for floats to sum exactly.
struct Runs {
  struct Share {
    int column;
    double weight;
  };

  Runs(int from, int to) {
    constexpr int longest = 64;
    for (int column = 0; column < to; ++column) {
      const Taps box = box_taps(from, to, column);
      for (int first = box.first; first <= box.last; first = taps.back().last + 1) {
        const bool is_edge = first == box.first || first == box.last;
        taps.push_back({first, is_edge ? first : std::min(first + longest, box.last) - 1, 1, 1});
        shares.push_back({column, box.weight(first)});
      }
    }
  }

  std::vector<Taps> taps;
  std::vector<Share> shares;
};

// For each column of one output row, the totals of its components and then of its weights. Here
// the lanes hold successive source rows.
std::vector<double> total_row(const Source& source, const RowTaps& row, const Runs& runs,
                              TileSums& sums) {
  const std::size_t lanes = lane_count();
  const std::size_t stride = source.pixel.components + 1;
  std::vector<double> totals((runs.shares.back().column + 1) * stride);
  for (int z_tap = 0; z_tap < row.z.count(); ++z_tap) {
    for (int y_tap = 0; y_tap < row.y.count();) {
      SourceRows rows;
      PerLane<double> weights{};
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        row.assign(source, y_tap++, z_tap, rows, lane);
        weights[lane] = double{std::exchange(rows.y_weights[lane], 1.0F)} *
                        std::exchange(rows.z_weights[lane], 1.0F);
      }
      for (const Tile& tile : sums.tiling()) {
        sums.add(tile, rows, true, nullptr);
        const float* sum = sums.sums();
        for (int run = tile.output.first; run < tile.output.first + tile.output.count; ++run) {
          const auto [column, weight] = runs.shares[run];
          for (std::size_t c = 0; c < stride; ++c, sum += lanes) {
            totals[column * stride + c] +=
                weight * std::inner_product(sum, sum + lanes, weights.begin(), 0.0);
          }
        }
      }
    }
  }
  return totals;
}

void scale_in_doubles(const Source& source, const Target& target) {
  const Runs runs(source.size.width, target.size.width);
  TileSums sums(source, runs.taps, 0);
  StripWriter writer(target, 1);
  const Vectors<std::int32_t> result(strip_size(target.pixel, 1));
  const std::size_t lanes = lane_count();
  const std::size_t components = source.pixel.components;

  for (std::int64_t row = 0; row < target.size.rows(); ++row) {
    const RowTaps taps(source, target, row);
    const std::vector<double> totals = total_row(source, taps, runs, sums);
    PerLane<std::byte*> outputs;
    outputs.fill(taps.output);
    for (int x = 0; x < target.size.width; ++x) {
      const double* total = &totals[x * (components + 1)];
      for (std::size_t c = 0; c < components; ++c) {
        const auto mean = static_cast<std::int32_t>(std::lround(total[c] / total[components]));
        std::fill_n(result.data() + c * lanes, lanes, mean);
      }
      writer.write_16_bit(result.data(), outputs, {x, 1});
    }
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
          image.row(0)};
}

bool stays_bytes_or_floats(const Source& source, const Target& target) {
  const Type& type = source.pixel.type;
  return (type == unsigned_byte || type == single_float) && target.pixel.type == type &&
         !source.pixel.is_index && !target.swap_bytes;
}

void scale_apart(const Source& source, const Target& target) {
  const Extent from = source.size;
  const Extent to = target.size;
  if (from == to && from.rows() == 1 && from.width % max_lanes == 0 && !source.pixel.is_bitmap() &&
      !target.pixel.is_bitmap()) {
    scale_volume(folded(source), folded(target));
  } else if (!from.is_twice(to)) {
    scale_volume(source, target);
  } else if (stays_bytes_or_floats(source, target)) {
    halve_through_16_bits(source, target);
  } else {
    scale_in_floats(source, target, 2);  // Mesa rounds the mean of four to nearest.
  }
}

}  // namespace

void scale_volume(const Source& source, const Target& target) {
  const auto shrinkage = [](double from, double to) { return std::max(from / to, 1.0); };
  const double box = shrinkage(source.size.width, target.size.width) *
                     shrinkage(source.size.height, target.size.height) *
                     shrinkage(source.size.depth, target.size.depth);
  if (box > largest_float_box) {
    scale_in_doubles(source, target);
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
