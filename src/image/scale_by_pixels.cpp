#include "image/scale_by_pixels.hpp"

#include <algorithm>
#include <array>

#include "image/box_filter.hpp"
#include "image/codecs.hpp"
#include "image/pixel_lanes.hpp"

namespace glung::image {
namespace {

// Leaves room for the pixels that boxes cover only in part, and for rounding.
constexpr int longest_source_run = most_shrinkage_by_pixels + 8;
constexpr int longest_run = 64;

// How many output pixels to make at a time, so that their source pixels fit.
int run_length(std::int64_t from, std::int64_t to) {
  std::int64_t length = longest_run;
  while (std::min(length, to) * from > most_shrinkage_by_pixels * to) length /= 2;
  return static_cast<int>(length);
}

class Scaler {
 public:
  GLU_NG_INLINE Scaler(const Source& source, const Target& target, float bias)
      : source_(source), target_(target), bias_(bias), reader_(source), writer_(target) {}

  GLU_NG_INLINE void run() {
    const Extent from = source_.size, to = target_.size;
    const BoxAxis<float> columns(from.width, to.width), rows(from.height, to.height),
        slices(from.depth, to.depth);
    const int step = run_length(from.width, to.width);
    for (int z = 0; z < to.depth; ++z) {
      for (int y = 0; y < to.height; ++y) {
        for (int x = 0; x < to.width; x += step) {
          const int count = std::min(step, to.width - x);
          // If one run is the whole row, its taps serve every row.
          if (count < to.width || (y == 0 && z == 0)) {
            for (int i = 0; i < count; ++i) columns_[i] = columns[x + i];
          }
          with_16_bit_decoder<PixelWords>(
              reader_.type(), source_.pixel.is_index,
              [&](const auto&, const auto& decode) GLU_NG_INLINE_LAMBDA {
                sum(std::span(columns_).first(count), rows[y], slices[z], decode);
              });
          write(target_.row(y, z), {x, count});
        }
      }
    }
  }

 private:
  template <class Decode>
  GLU_NG_INLINE void sum(std::span<const Taps> columns, const Taps& ys, const Taps& zs,
                         const Decode& decode) {
    const int first = columns.front().first, last = columns.back().last;
    for (int z = zs.first; z <= zs.last; ++z) {
      for (int y = ys.first; y <= ys.last; ++y) {
        const std::byte* row =
            source_.row(wrap(y, source_.size.height), wrap(z, source_.size.depth));
        for (int x = first; x <= last; ++x) {
          samples_[x - first] = reader_.read(row, wrap(x, source_.size.width), decode);
        }
        auto y_weight = splat<PixelFloats>(ys.weight(y));
        auto z_weight = splat<PixelFloats>(zs.weight(z));
        BoxPass{.columns = columns,
                .y_weights = as_strip(&y_weight),
                .z_weights = as_strip(&z_weight),
                .strip = as_strip(samples_.data()),
                .origin = first,
                .is_first = y == ys.first && z == zs.first,
                .sums = as_strip(sums_.data())}(PixelSum<PixelFloats, 1>{});
      }
    }
  }

  GLU_NG_INLINE void write(std::byte* row, PixelRange pixels) {
    std::array<PixelInts, longest_run> means;
    BoxDivision{as_strip(sums_.data()), pixels.count, bias_,
                as_strip(means.data())}(PixelSum<PixelFloats, 1>{});
    const auto write_all = [&](const auto&, const auto& encode) GLU_NG_INLINE_LAMBDA {
      writer_.write(means.data(), encode, row, pixels);
    };
    with_16_bit_encoder<PixelWords>(writer_.type(), target_.pixel.is_index, write_all);
  }

  const Source& source_;
  const Target& target_;
  float bias_;
  PixelReader reader_;
  PixelWriter writer_;
  std::array<Taps, longest_run> columns_;
  std::array<PixelFloats, longest_source_run> samples_;
  std::array<PixelFloats, 2 * longest_run> sums_;
};

}  // namespace

void scale_by_pixels(const Source& source, const Target& target, float bias) {
  simd::dispatch([](auto, const Source* from, const Target* to, float offset)
                     GLU_NG_INLINE_LAMBDA { Scaler(*from, *to, offset).run(); },
                 &source, &target, bias);
}

}  // namespace glung::image
