// Mesa adds up each output pixel in floats, tap by tap, with x varying fastest. Two separable
// passes would round differently, so we keep its sum: each pass adds one more source row to every
// lane.
#include "image/scale/box_filter.hpp"

#include <algorithm>
#include <vector>

#include "base/invariant.hpp"
#include "image/pixels/convert.hpp"
#include "image/pixels/strip.hpp"
#include "image/scale/box_taps.hpp"
#include "image/scale/huge_boxes.hpp"
#include "image/scale/thin_images.hpp"

namespace glung::image {
namespace {

// Adds one strip to the sums of a tile's columns. The last pass turns the sums into samples.
struct BoxPass {
  enum class Finish { save, divide, round };

  template <class Sum>
  GLU_NG_INLINE void operator()(const Sum& zero) const {
    switch (finish) {
      case Finish::save: return run<Finish::save>(zero);
      case Finish::divide: return run<Finish::divide>(zero);
      case Finish::round: return run<Finish::round>(zero);
    }
  }

  template <Finish how, class Sum, class Floats = typename Sum::Floats>
  GLU_NG_INLINE void run(const Sum& zero) const {
    const auto y_weight = load_as<Floats>(y_weights);
    float *saved_sum = sums, *saved_area = areas;
    for (const Taps& taps : columns) {
      Sum sum = zero;
      Floats area{};
      if (!is_first) {
        sum.load(saved_sum);
        area = load_as<Floats>(saved_area);
      }
      const auto add = [&](const float* pixel, const Floats& weight) GLU_NG_INLINE_LAMBDA {
        sum.add(pixel, weight);
        area += weight;
      };
      const float* pixel = strip + (taps.first - origin) * Sum::step;
      const float* const last = strip + (taps.last - origin) * Sum::step;
      add(pixel, taps.first_weight * y_weight * z_weight);
      if (pixel != last) [[likely]] {
        while ((pixel += Sum::step) != last) add(pixel, y_weight * z_weight);
        add(last, taps.last_weight * y_weight * z_weight);
      }
      if constexpr (how == Finish::save) simd::store(saved_area, area);
      if constexpr (how == Finish::divide) divide(sum, area);
      if constexpr (how == Finish::round) {  // The area is 1, and the encoder truncates.
        sum.for_each([](Floats& total, std::size_t) GLU_NG_INLINE_LAMBDA { total += almost_half; });
      }
      sum.store(saved_sum);
      saved_sum += Sum::step;
      saved_area += lanes_of<Floats>;
    }
  }

  // Mesa truncates (total + bias) / area in double precision. Such a quotient of floats is either
  // whole or at least 2^-42 of itself away from a whole number. So one reciprocal for all the
  // components, made a little too large, gives the same result as its divisions.
  template <class Sum, class Floats>
  GLU_NG_INLINE void divide(Sum& sum, const Floats& area) const {
    const auto reciprocal = (1 + 0x1p-46) / to<double>(area);
    sum.for_each([&](Floats& total, std::size_t) GLU_NG_INLINE_LAMBDA {
      total = to<float>(at_most(to<std::int32_t>((to<double>(total) + bias) * reciprocal), 65535));
    });
  }

  std::span<const Taps> columns;
  const float* y_weights;  // One for each lane.
  float z_weight;
  const float* strip;
  std::ptrdiff_t origin;  // The source column at which the strip starts.
  float* sums;
  float* areas;  // The sum of the weights, as a vector for each column.
  bool is_first;
  Finish finish;
  double bias;
};

// Whether each box's weights add up to exactly 1, as they do in the usual enlargement to a power of
// two. They then have 12 bits on each axis, so their products are exact.
bool has_unit_areas(const Extent& from, const Extent& to) {
  const auto is_exact = [](int a, int b) { return a <= b && a < 1 << 12 && (a << 11) % b == 0; };
  return is_exact(from.width, to.width) && is_exact(from.height, to.height) &&
         from.depth == to.depth;
}

// With only one strip to read into, this filter has room in the cache for wider tiles than the
// rest.
constexpr int box_strip_vectors = 384;

class BoxFilter {
 public:
  BoxFilter(const Source& source, const Target& target, double bias)
      : source_(source), target_(target), bias_(bias) {}

  void run() {
    const auto [width, height, depth] = target_.size;
    const std::vector<Taps> ys = box_taps(source_.size.height, height);
    const std::vector<Taps> zs = box_taps(source_.size.depth, depth);
    const int step = rows_at_a_time(target_);
    for (int z = 0; z < depth; ++z) {
      for (int y = 0; y < height; y += step) {
        const int rows = std::min(step, height - y);
        const PerLane<std::byte*> outputs = strip_rows(target_, y, rows, z);
        for (const Tile& tile : tiling_.tiles) {
          sum_tile(tile, std::span(ys).subspan(y, rows), zs[z]);
          writer_.write(sums_.data(), outputs, tile.output);
        }
      }
    }
  }

 private:
  // Reads pixels that may overhang each end of the rows by one. It goes from left to right, since
  // a short read leaves padding after its last pixel.
  void read_wrapped(const PerLane<const std::byte*>& rows, PixelRange pixels) const {
    const int width = source_.size.width;
    const int begin = std::max(pixels.first, 0), end = std::min(pixels.first + pixels.count, width);
    GLU_NG_ASSERT(pixels.first >= -1 && begin < end && pixels.first + pixels.count <= width + 1);
    const auto at = [&](int x) { return strip_.data() + (x - pixels.first) * pixel_floats_; };
    const bool is_whole_row = end - begin == width;
    if (pixels.first < 0 && !is_whole_row) reader_.read(rows, {width - 1, 1}, at(-1));
    reader_.read(rows, {begin, end - begin}, at(begin));
    if (pixels.first < 0 && is_whole_row) std::copy_n(at(width - 1), pixel_floats_, at(-1));
    if (pixels.first + pixels.count <= width) return;
    if (is_whole_row) {
      std::copy_n(at(0), pixel_floats_, at(width));
    } else {
      reader_.read(rows, {0, 1}, at(width));
    }
  }

  // Sums a tile of the output rows `ys`. A lane whose box has fewer rows than another's goes on
  // with weight 0, which changes no sum. Lanes left over repeat the last.
  void sum_tile(const Tile& tile, std::span<const Taps> ys, const Taps& zs) const {
    const int passes = std::ranges::max(ys, {}, &Taps::count).count(), height = source_.size.height;
    PerLane<const std::byte*> rows;
    PerLane<float> y_weights;
    for (int z = zs.first; z <= zs.last; ++z) {
      const std::byte* const top = source_.row(0, wrap(z, source_.size.depth));
      for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t lane = 0; lane < lanes_; ++lane) {
          const Taps& y = ys[std::min(lane, ys.size() - 1)];
          rows[lane] = top + wrap(std::min(y.first + pass, y.last), height) * source_.row_stride;
          y_weights[lane] = y.weight(y.first + pass);
        }
        read_wrapped(rows, tile.source);
        const bool is_last = z == zs.last && pass == passes - 1;
        with_pixel_sum(
            source_.pixel.components,
            BoxPass{.columns = std::span(columns_).subspan(tile.output.first, tile.output.count),
                    .y_weights = y_weights.data(),
                    .z_weight = zs.weight(z),
                    .strip = strip_.data(),
                    .origin = tile.source.first,
                    .sums = sums_.data(),
                    .areas = areas_.data(),
                    .is_first = z == zs.first && pass == 0,
                    .finish = is_last ? finish_ : BoxPass::Finish::save,
                    .bias = bias_});
      }
    }
  }

  const Source& source_;
  const Target& target_;
  double bias_;
  BoxPass::Finish finish_ =
      has_unit_areas(source_.size, target_.size) ? BoxPass::Finish::round : BoxPass::Finish::divide;
  std::size_t lanes_ = lane_count();
  std::size_t pixel_floats_ = source_.pixel.components * lanes_;
  std::vector<Taps> columns_ = box_taps(source_.size.width, target_.size.width);
  Tiling tiling_{columns_, widest_tile(source_.pixel, box_strip_vectors)};
  StripReader reader_{source_, SampleRange::sixteen_bit, tiling_.widest_source};
  StripWriter writer_{target_, SampleRange::sixteen_bit, tiling_.widest_output};
  Strip strip_{source_.pixel, tiling_.widest_source};
  Strip sums_{target_.pixel, tiling_.widest_output};
  Scratch<float> areas_{max_lanes * tiling_.widest_output};
};

}  // namespace

void box_filter(const Source& source, const Target& target, double bias) {
  GLU_NG_ASSERT(source.pixel.components == target.pixel.components);
  // At equal sizes the filter would give back each sample.
  if (source.size == target.size) return convert_type(source, target);
  if (has_huge_boxes(source.size, target.size)) return filter_huge_boxes(source, target);
  if (is_thin(source.size, target.size)) return filter_thin_image(source, target, bias);
  BoxFilter(source, target, bias).run();
}

}  // namespace glung::image
