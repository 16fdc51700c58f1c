#include "image/mipmap/area_resize.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "image/mipmap/area_filter.hpp"
#include "image/pixels/halve.hpp"
#include "image/pixels/rows.hpp"
#include "image/pixels/strip.hpp"

namespace glung::image {
namespace {

constexpr int resample_strip_vectors = 256;

// The rows of one strip. A lane that lacks a row reads zeros: a weight of 0 would not hide an
// infinity.
struct StripRows {
  PerLane<const std::byte*> first{};
  PerLane<const std::byte*> last{};
  std::vector<PerLane<const std::byte*>> inner;
  PerLane<float> first_weights{};
  PerLane<float> last_weights{};
  bool last_matters = false;
};

std::vector<Taps> all_area_taps(int from, int to) {
  std::vector<Taps> taps(to);
  const AreaAxis axis(from, to);
  for (int i = 0; i < to; ++i) taps[i] = axis[i];
  return taps;
}

class Resampler {
 public:
  Resampler(const Source& source, const Target& target)
      : source_(source),
        target_(target),
        columns_(all_area_taps(source.size.width, target.size.width)),
        tiling_(columns_, source.pixel.components, resample_strip_vectors),
        reader_(source, SampleRange::natural, tiling_.widest_source()),
        writer_(target, tiling_.widest_output()),
        zeros_(source.row_bytes + overrun) {}

  void run() {
    // Encoding runs past the last sum, and junk there could raise a floating-point trap.
    std::fill_n(sums_.data(), strip_size(target_.pixel, tiling_.widest_output()), 0.0F);
    const auto lanes = static_cast<int>(lane_count());
    for (int y = 0; y < target_.size.height; y += lanes) {
      choose_rows(y, lanes);
      const auto outputs = strip_rows(target_, y, std::min(lanes, target_.size.height - y));
      for (const Tile& tile : tiling_) {
        sum_tile(tile);
        writer_.write(sums_.data(), outputs, tile.output);
      }
    }
  }

 private:
  void choose_rows(int first_y, int lanes) {
    PerLane<const std::byte*> no_rows;
    no_rows.fill(zeros_.data());
    rows_.last = no_rows;
    rows_.inner.clear();
    rows_.last_matters = source_.pixel.type.encoding == Encoding::floating;
    for (int lane = 0; lane < lanes; ++lane) {
      const int y = std::min(first_y + lane, target_.size.height - 1);
      const Taps taps = y_axis_[y];
      rows_.first[lane] = source_.row(taps.first);
      rows_.first_weights[lane] = taps.first_weight;
      rows_.last_weights[lane] = taps.last_weight;
      if (has_last_row(taps, source_.size)) {
        rows_.last[lane] = source_.row(taps.last);
        rows_.last_matters |= taps.last_weight != 0;
      }
      for (int i = 0; i < taps.count() - 2; ++i) {
        if (std::cmp_equal(i, rows_.inner.size())) rows_.inner.push_back(no_rows);
        rows_.inner[i][lane] = source_.row(taps.first + 1 + i);
      }
    }
  }

  void sum_tile(const Tile& tile) {
    const auto read = [&](const PerLane<const std::byte*>& rows, const Scratch<float>& strip) {
      reader_.read(rows, tile.source, strip.data());
      return strip.data();
    };
    AreaPass pass{.columns = std::span(columns_).subspan(tile.output.first, tile.output.count),
                  .origin = tile.source.first,
                  .first_weights = rows_.first_weights.data(),
                  .last_weights = rows_.last_weights.data(),
                  .area = area_,
                  .sums = sums_.data(),
                  .first_row = read(rows_.first, first_strip_),
                  .last_row = rows_.last_matters ? read(rows_.last, last_strip_) : nullptr};
    const auto add = [&](const float* inner_ends, const float* inner_middle, bool is_last) {
      pass.inner_ends = inner_ends;
      pass.inner_middle = inner_middle;
      pass.is_last = is_last;
      with_pixel_sum(source_.pixel.components, pass);
      pass.first_row = nullptr;
    };

    // There are more inner rows than one only where GL's size limit shrinks the image.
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
  const float area_ = area_of_output_pixel(source_.size, target_.size);
  const AreaAxis y_axis_{source_.size.height, target_.size.height};
  std::vector<Taps> columns_;
  Tiling tiling_;
  StripReader reader_;
  StripWriter writer_;
  std::vector<std::byte> zeros_;
  StripRows rows_;
  Scratch<float> first_strip_{strip_size(source_.pixel, tiling_.widest_source())};
  Scratch<float> last_strip_{strip_size(source_.pixel, tiling_.widest_source())};
  Scratch<float> inner_strip_{strip_size(source_.pixel, tiling_.widest_source())};
  Scratch<float> sums_{strip_size(target_.pixel, tiling_.widest_output())};
};

GLU_NG_INLINE void resample_by_pixels(const Source& source, const Target& target) {
  const Extent from = source.size, to = target.size;
  const AreaAxis x_axis(from.width, to.width), y_axis(from.height, to.height);
  const Scratch<Taps> columns(to.width);
  for (int x = 0; x < to.width; ++x) columns.data()[x] = x_axis[x];

  RowReader reader(source, SampleRange::natural, 3);
  RowWriter writer(target, SampleRange::natural);
  for (int y = 0; y < to.height; ++y) {
    const Taps taps = y_axis[y];
    reader.hold(taps.first, std::min(taps.last, from.height - 1));
    const auto first_weights = splat<PixelFloats>(taps.first_weight);
    const auto last_weights = splat<PixelFloats>(taps.last_weight);
    const float* inner = taps.count() > 2 ? reader.row(taps.first + 1) : nullptr;
    AreaPass{.columns = std::span(columns.data(), to.width),
             .origin = -1,
             .first_weights = &first_weights,
             .last_weights = &last_weights,
             .area = area_of_output_pixel(from, to),
             .sums = writer.next_row(),
             .first_row = reader.row(taps.first),
             .last_row = has_last_row(taps, from) ? reader.row(taps.last) : nullptr,
             .inner_ends = inner,
             .inner_middle = inner,
             .is_last = true}(PixelSum<PixelFloats, 1>{}, source.pixel.components);
    writer.finish_row();
  }
}

// Two rows at a time, since the source is four times as large as level 0.
void halve_swapped(const Source& source, const Target& target) {
  const Pixel& pixel = source.pixel;
  const Image pair(pixel, {source.size.width, 2});
  for (int y = 0; y < target.size.height; ++y) {
    for (const int i : {0, 1}) std::memcpy(pair.row(i), source.row(2 * y + i), source.row_bytes);
    swap_bytes(pixel.type, pair.row(0), pair.end);
    halve(pair, {target.row(y), Ending::exact, pixel, {target.size.width}});
  }
}

}  // namespace

void resample(const Source& source, const Target& target) {
  if (source.size.is_twice(target.size))
    return source.swap_bytes ? halve_swapped(source, target) : halve(source, target);
  const bool has_one_inner_row = source.size.height <= std::int64_t{2} * target.size.height;
  if (!has_one_inner_row || !suits_pixels(source, target.size))
    return Resampler(source, target).run();
  simd::dispatch([&](auto) GLU_NG_INLINE_LAMBDA { resample_by_pixels(source, target); });
}

}  // namespace glung::image
