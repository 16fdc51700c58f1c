// Mesa sums each output pixel in floats, in an order of its own, which every lane repeats:
//
//     1  1  1  1     the first row, from left to right
//     3  4  4  3     the two ends of each inner row, which are added to each other first
//     3  4  4  3     the middles of the inner rows come last
//     2  2  2  2     the last row
//
// A pixel that covers only one column is summed from top to bottom.
//
// Where a tap's weight is 0 we read zeros in place of the image, since an infinity times 0 is a
// NaN.
#include "image/mipmap/area_filter.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "base/invariant.hpp"
#include "image/pixels/convert.hpp"
#include "image/pixels/filter.hpp"
#include "image/pixels/strip.hpp"

namespace glung::image {
namespace {

// The taps of each output position along an axis. The first or the last may have weight 0, and such
// a last one may lie beyond the image. They cannot be dropped, as they decide which taps are inner.
std::vector<Taps> area_taps(int from, int to) {
  GLU_NG_ASSERT(std::has_single_bit(static_cast<unsigned>(to)));  // So the ratio is exact.
  const double ratio = static_cast<double>(from) / to;
  const bool is_whole = from % to == 0;
  // The pixel in which a border lies, and how far into it. To Mesa, a border between two pixels is
  // the end of the left one, unless it is the first border or all borders are such.
  const auto border = [&](int i) {
    const double at = i * ratio;
    int pixel = static_cast<int>(at);
    if (!is_whole && pixel == at && i != 0) --pixel;
    return std::pair(pixel, static_cast<float>(at - pixel));
  };
  std::vector<Taps> all(to);
  auto next = border(0);
  for (int i = 0; i < to; ++i) {
    const auto [first, start] = next;
    const auto [last, end] = next = border(i + 1);
    all[i] = {first, last, (first == last ? end : 1.0F) - start, end};
  }
  return all;
}

// Where an output column's taps lie in the strips of its tile, counted in floats. A strip starts
// with a pixel of zeros, which stands in for a first or last tap of weight 0.
struct AreaColumn {
  std::size_t first, last;
  std::size_t inner_begin, inner_end;
  float first_weight, last_weight;

  bool has_one_tap() const { return inner_end < inner_begin; }
};

std::vector<AreaColumn> place_columns(std::span<const Taps> all, const Tiling& tiling,
                                      std::size_t pixel_floats) {
  std::vector<AreaColumn> columns(all.size());
  for (const auto& [output, source] : tiling.tiles) {
    const auto at = [&, left = source.first](int x) { return (x - left + 1) * pixel_floats; };
    for (int x = output.first; x < output.first + output.count; ++x) {
      const auto [first, last, first_weight, last_weight] = all[x];
      columns[x] = {first_weight != 0 ? at(first) : 0,
                    last_weight != 0 ? at(last) : 0,
                    at(first + 1),
                    at(last),
                    first_weight,
                    last_weight};
    }
  }
  return columns;
}

// The source rows of a strip's lanes. A lane that lacks a row has a row of zeros.
struct AreaRows {
  PerLane<const std::byte*> first{};
  PerLane<const std::byte*> last{};
  std::vector<PerLane<const std::byte*>> inner;
  PerLane<float> first_weights{};
  PerLane<float> last_weights{};
  bool has_last = false;  // In any lane.
};

// Adds up to three strips to the sums of a tile's columns. A null one is left out.
struct AreaPass {
  template <class Sum>
  GLU_NG_INLINE void operator()(const Sum& zero) const {
    // The two usual passes get copies of the loop, from which the compiler drops the tests.
    if (first_row != nullptr && last_row != nullptr && is_last) {
      if (inner_ends == nullptr && inner_middle == nullptr) return run(zero);
      if (inner_ends != nullptr && inner_middle != nullptr) return run(zero);
    }
    run(zero);
  }

  template <class Sum, class Floats = typename Sum::Floats>
  GLU_NG_INLINE void run(const Sum& zero) const {
    const auto top_weight = load_as<Floats>(rows.first_weights.data());
    const auto bottom_weight = load_as<Floats>(rows.last_weights.data());
    float* saved = sums;
    for (const AreaColumn& column : columns) {
      Sum sum = zero;
      if (first_row == nullptr) sum.load(saved);
      add_column(sum, column, top_weight, bottom_weight);
      if (is_last) {
        sum.for_each([&](Floats& total, std::size_t) GLU_NG_INLINE_LAMBDA { total /= area; });
      }
      sum.store(saved);
      saved += Sum::step;
    }
  }

  template <class Sum, class Floats>
  GLU_NG_INLINE void add_column(Sum& sum, const AreaColumn& column, const Floats& top_weight,
                                const Floats& bottom_weight) const {
    const auto add_middle = [&](const float* row, const Floats& weight) GLU_NG_INLINE_LAMBDA {
      for (std::size_t at = column.inner_begin; at < column.inner_end; at += Sum::step)
        sum.add(row + at, weight);
    };
    const auto add_row = [&](const float* row, const Floats& weight) GLU_NG_INLINE_LAMBDA {
      sum.add(row + column.first, column.first_weight * weight);
      if (column.has_one_tap()) return;
      add_middle(row, weight);
      sum.add(row + column.last, column.last_weight * weight);
    };

    if (first_row != nullptr) add_row(first_row, top_weight);
    if (column.has_one_tap()) {
      if (inner_ends != nullptr) add_row(inner_ends, splat<Floats>(1.0F));
      if (is_last && last_row != nullptr) add_row(last_row, bottom_weight);
      return;
    }
    if (first_row != nullptr && last_row != nullptr) add_row(last_row, bottom_weight);
    if (inner_ends != nullptr) {
      sum.for_each([&](Floats& total, std::size_t at) GLU_NG_INLINE_LAMBDA {
        total += load_as<Floats>(inner_ends + column.first + at) * column.first_weight +
                 load_as<Floats>(inner_ends + column.last + at) * column.last_weight;
      });
    }
    if (inner_middle != nullptr) add_middle(inner_middle, splat<Floats>(1.0F));
  }

  std::span<const AreaColumn> columns;
  const AreaRows& rows;
  float area;
  float* sums;
  const float* first_row;  // Given in the first pass only.
  const float* last_row;
  const float* inner_ends = nullptr;
  const float* inner_middle = nullptr;
  bool is_last = false;
};

class AreaFilter {
 public:
  AreaFilter(const Source& source, const Target& target) : source_(source), target_(target) {
    for (const Strip* strip : {&first_strip_, &last_strip_, &inner_strip_}) {
      std::fill_n(strip->data(), pixel_floats_, 0.0F);
    }
  }

  void run() {
    const int height = target_.size.height, step = rows_at_a_time(target_);
    const std::vector<Taps> ys = area_taps(source_.size.height, height);
    for (int y = 0; y < height; y += step) {
      const int rows = std::min(step, height - y);
      choose_rows(std::span(ys).subspan(y, rows));
      const PerLane<std::byte*> outputs = strip_rows(target_, y, rows);
      for (const Tile& tile : tiling_.tiles) {
        sum_tile(tile);
        writer_.write(sums_.data(), outputs, tile.output);
      }
    }
  }

 private:
  static float ratio(int from, int to) { return static_cast<float>(from) / static_cast<float>(to); }

  // Lanes left over repeat the last output row.
  void choose_rows(std::span<const Taps> ys) {
    PerLane<const std::byte*> no_rows;
    no_rows.fill(zeros_.data());
    rows_.first = rows_.last = no_rows;
    rows_.inner.assign(std::max(std::ranges::max(ys, {}, &Taps::count).count() - 2, 0), no_rows);
    rows_.has_last = false;
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
      const Taps& taps = ys[std::min(lane, ys.size() - 1)];
      rows_.first_weights[lane] = taps.first_weight;
      rows_.last_weights[lane] = taps.last_weight;
      if (taps.first_weight != 0) rows_.first[lane] = source_.row(taps.first);
      if (taps.count() > 1 && taps.last_weight != 0) {
        rows_.last[lane] = source_.row(taps.last);
        rows_.has_last = true;
      }
      for (int i = 0; i < taps.count() - 2; ++i)
        rows_.inner[i][lane] = source_.row(taps.first + 1 + i);
    }
  }

  void sum_tile(const Tile& tile) const {
    const auto [left, count] = tile.source;
    const PixelRange inside = {left, std::min(count, source_.size.width - left)};
    const auto read = [&](const PerLane<const std::byte*>& rows, const Strip& strip) {
      reader_.read(rows, inside, strip.data() + pixel_floats_);
      return strip.data();
    };
    AreaPass pass{.columns = std::span(columns_).subspan(tile.output.first, tile.output.count),
                  .rows = rows_,
                  .area = area_,
                  .sums = sums_.data(),
                  .first_row = read(rows_.first, first_strip_),
                  .last_row = rows_.has_last ? read(rows_.last, last_strip_) : nullptr};
    const auto add = [&](const float* inner_ends, const float* inner_middle, bool is_last) {
      pass.inner_ends = inner_ends;
      pass.inner_middle = inner_middle;
      pass.is_last = is_last;
      with_pixel_sum(source_.pixel.components, pass);
      pass.first_row = nullptr;
    };

    // There is more than one inner row only where GL's size limit shrinks the image.
    if (rows_.inner.size() <= 1) {
      const float* inner = rows_.inner.empty() ? nullptr : read(rows_.inner[0], inner_strip_);
      return add(inner, inner, true);
    }
    for (const auto& rows : rows_.inner) add(read(rows, inner_strip_), nullptr, false);
    for (const auto& rows : rows_.inner) {
      add(nullptr, read(rows, inner_strip_), &rows == &rows_.inner.back());
    }
  }

  const Source& source_;
  const Target& target_;
  float area_ = ratio(source_.size.width, target_.size.width) *
                ratio(source_.size.height, target_.size.height);
  std::size_t pixel_floats_ = source_.pixel.components * lane_count();
  std::vector<Taps> xs_ = area_taps(source_.size.width, target_.size.width);
  Tiling tiling_{xs_, widest_tile(source_.pixel)};
  std::vector<AreaColumn> columns_ = place_columns(xs_, tiling_, pixel_floats_);
  StripReader reader_{source_, SampleRange::natural, tiling_.widest_source};
  StripWriter writer_{target_, SampleRange::natural, tiling_.widest_output};
  std::vector<std::byte> zeros_ = std::vector<std::byte>(source_.row_bytes);
  AreaRows rows_;
  Strip first_strip_{source_.pixel, 1 + tiling_.widest_source};
  Strip last_strip_{source_.pixel, 1 + tiling_.widest_source};
  Strip inner_strip_{source_.pixel, 1 + tiling_.widest_source};
  Strip sums_{target_.pixel, tiling_.widest_output};
};

// A lone row or column would leave a strip mostly empty. So it is copied to floats, and a vector
// holds one pixel. Its spare lanes run on into the next pixel, which overwrites them.
void filter_line(const Source& source, const Target& target) {
  using Floats = simd::Vector<float, 4>;
  const bool is_column = source.size.width == 1;
  const int from = source.size.longest(), to = target.size.longest();
  const Pixel in_floats = source.pixel.as({Encoding::floating, 32});
  const std::size_t step = in_floats.bytes();
  std::vector<std::byte> samples(from * step + sizeof(Floats)), means(to * step + sizeof(Floats));
  convert_type(source, {samples.data(), in_floats, source.size}, SampleRange::natural);

  const auto tap = [in = samples.data(), step](int at, float weight) {
    return weight != 0 ? load_as<Floats>(in + at * step) * weight : Floats{};
  };
  const float area = static_cast<float>(from) / static_cast<float>(to);
  std::byte* out = means.data();
  for (const Taps& taps : area_taps(from, to)) {
    const Floats last = taps.count() > 1 ? tap(taps.last, taps.last_weight) : Floats{};
    Floats sum = Floats{} + tap(taps.first, taps.first_weight);
    if (is_column) sum += last;
    for (int at = taps.first + 1; at < taps.last; ++at) sum += tap(at, 1);
    simd::store(out, (is_column ? sum : sum + last) / area);
    out += step;
  }
  convert_type({means.data(), in_floats, target.size}, target, SampleRange::natural);
}

}  // namespace

void area_filter(const Source& source, const Target& target) {
  GLU_NG_ASSERT(source.size.depth == 1 && source.pixel.type == target.pixel.type);
  const Extent &from = source.size, &to = target.size;
  const bool is_line = (from.width == 1 && to.width == 1) || (from.height == 1 && to.height == 1);
  // The limit keeps each copy within 1 MiB.
  if (is_line && std::max(from.longest(), to.longest()) <= 1 << 16)
    return filter_line(source, target);
  AreaFilter(source, target).run();
}

}  // namespace glung::image
