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

// The taps of every output position along each axis. They may overhang the source by a pixel.
class Boxes {
 public:
  Boxes(const Extent& from, const Extent& to)
      : taps_(std::make_unique_for_overwrite<Taps[]>(std::size_t{0} + to.width + to.height +
                                                     to.depth)),
        x(taps_.get(), to.width),
        y(x.data() + to.width, to.height),
        z(y.data() + to.height, to.depth) {
    find(from.width, x);
    find(from.height, y);
    find(from.depth, z);
  }

 private:
  static void find(int from, std::span<Taps> boxes) {
    // Mesa's floats cannot hold the centres of pixels further out.
    constexpr std::size_t longest_in_floats = 1 << 23;
    const bool fits = std::max<std::size_t>(from, boxes.size()) <= longest_in_floats;
    fits ? find_boxes<float>(from, boxes) : find_boxes<double>(from, boxes);
  }

  std::unique_ptr<Taps[]> taps_;

 public:
  std::span<Taps> x, y, z;
};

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
  float* sums;  // For each column, its components and then its total weight.
};

// Turns the sums of a tile into 16-bit samples: (total + bias) / area in double precision,
// truncated. A quotient of floats is whole, or misses a whole number by 2^-42 of itself, so a
// slightly large reciprocal gives the same as Mesa's division.
struct Division {
  template <class Floats, int components>
  GLU_NG_INLINE void operator()(PixelSum<Floats, components> sum) const {
    constexpr std::size_t step = components * lanes_of<Floats>;
    const auto offset = to<double>(splat<Floats>(bias));
    const float* in = sums;
    for (std::int32_t *out = results, *end = out + columns * step; out != end; out += step) {
      sum.load(in);
      const auto reciprocal = (1 + 0x1p-46) / to<double>(load_as<Floats>(in + step));
      sum.for_each([&](const Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
        const auto mean = to<std::int32_t>((to<double>(total) + offset) * reciprocal);
        simd::store(out + at, at_most(mean, 65535));
      });
      in += step + lanes_of<Floats>;
    }
  }

  const float* sums;
  int columns;
  float bias;
  std::int32_t* results;
};

// The buffers through which a tile goes from the source to its sums.
class TileSums {
 public:
  TileSums(const Source& source, std::span<const Taps> columns)
      : components_(source.pixel.components),
        columns_(columns),
        tiling_(columns, components_, strip_vectors),
        reader_(source, SampleRange::sixteen_bit, tiling_.widest_source()),
        strip_(strip_size(source.pixel, tiling_.widest_source())),
        sums_(static_cast<std::size_t>(tiling_.widest_output()) * (components_ + 1)) {}

  const Tiling& tiling() const { return tiling_; }

  // Laid out as Pass leaves them, and valid until the next call.
  const float* sum(const Tile& tile, std::span<const SourceRows> passes) {
    const auto columns = columns_.subspan(tile.output.first, tile.output.count);
    for (const SourceRows& rows : passes) {
      reader_.read(rows.rows, tile.source, strip_.data());
      with_pixel_sum(components_, Pass{columns, &rows, strip_.data(), tile.source.first,
                                       &rows == passes.data(), sums_.data()});
    }
    return sums_.data();
  }

 private:
  int components_;
  std::span<const Taps> columns_;
  Tiling tiling_;
  StripReader reader_;
  Vectors<float> strip_;
  Vectors<float> sums_;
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
  const int y_taps = std::ranges::max(ys, {}, &Taps::count).count();
  passes.resize(static_cast<std::size_t>(y_taps) * z.count());
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    fill_lane(passes, lane, source, ys[std::min(lane, ys.size() - 1)], y_taps, z);
  }
}

void scale_in_floats(const Source& source, const Target& target, float bias) {
  const Boxes boxes(source.size, target.size);
  TileSums sums(source, boxes.x);
  StripWriter writer(target, sums.tiling().widest_output());
  const Vectors<std::int32_t> results(strip_size(target.pixel, sums.tiling().widest_output()));
  std::vector<SourceRows> passes;

  // A short row length makes rows overlap, and then each must be finished before the next.
  const int step = target.row_stride < target.row_bytes ? 1 : static_cast<int>(lane_count());
  for (int z = 0; z < target.size.depth; ++z) {
    for (int y = 0; y < target.size.height; y += step) {
      const int rows = std::min(step, target.size.height - y);
      list_passes(source, boxes.y.subspan(y, rows), boxes.z[z], passes);
      const PerLane<std::byte*> outputs = writer.rows(y, rows, z);
      for (const Tile& tile : sums.tiling()) {
        with_pixel_sum(source.pixel.components,
                       Division{sums.sum(tile, passes), tile.output.count, bias, results.data()});
        writer.write_16_bit(results.data(), outputs, tile.output);
      }
    }
  }
}

// Output columns, cut into runs of one weight that are short enough for floats to sum exactly.
struct Runs {
  struct Share {
    std::size_t column;
    double weight;
  };

  explicit Runs(std::span<const Taps> boxes) {
    constexpr int longest = 64;
    for (std::size_t column = 0; column < boxes.size(); ++column) {
      const Taps box = boxes[column];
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
std::vector<double> total_row(const Source& source, const Taps& y, const Taps& z, const Runs& runs,
                              TileSums& sums) {
  const std::size_t lanes = lane_count();
  const std::size_t stride = source.pixel.components + 1;
  std::vector<double> totals((runs.shares.back().column + 1) * stride);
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
        const float* sum = sums.sum(tile, {&rows, 1});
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
  const Boxes boxes(source.size, target.size);
  const Runs runs(boxes.x);
  TileSums sums(source, runs.taps);
  StripWriter writer(target, 1);
  const Vectors<std::int32_t> result(strip_size(target.pixel, 1));
  const std::size_t lanes = lane_count();
  const std::size_t components = source.pixel.components;

  for (std::int64_t row = 0; row < target.size.rows(); ++row) {
    const auto y = static_cast<int>(row % target.size.height);
    const auto z = static_cast<int>(row / target.size.height);
    const std::vector<double> totals = total_row(source, boxes.y[y], boxes.z[z], runs, sums);
    const PerLane<std::byte*> outputs = writer.rows(y, 1, z);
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
