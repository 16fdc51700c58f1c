// These sums need not be in Mesa's order. So the lanes of a strip take successive source rows of
// one box, and stay full even when the output is a single pixel.
#include "image/scale/huge_boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/invariant.hpp"
#include "image/pixels/strip.hpp"
#include "image/scale/box_taps.hpp"

namespace glung::image {
namespace {

// Calls visit(range, weight) for the first of the taps, for those in between in runs of up to
// `longest`, and for the last.
template <class Visit>
void for_each_run(const Taps& taps, int size, int longest, const Visit& visit) {
  visit(PixelRange{wrap(taps.first, size), 1}, double{taps.first_weight});
  for (int at = taps.first + 1; at < taps.last; at += longest) {
    visit(PixelRange{at, std::min(longest, taps.last - at)}, 1.0);
  }
  if (taps.count() > 1) visit(PixelRange{wrap(taps.last, size), 1}, double{taps.last_weight});
}

class HugeBoxes {
 public:
  explicit HugeBoxes(const Source& source) : source_(source) {}

  // The mean of a box, in every lane of a strip of one pixel.
  const float* mean(const Taps& xs, const Taps& ys, const Taps& zs) {
    const Extent& size = source_.size;
    totals_ = {};
    area_ = 0;
    for (int z = zs.first; z <= zs.last; ++z) {
      for_each_run(ys, size.height, lanes_, [&](PixelRange rows, double y_weight) {
        for_each_run(xs, size.width, tile_, [&](PixelRange columns, double x_weight) {
          add(columns, rows, wrap(z, size.depth), x_weight * y_weight * zs.weight(z));
        });
      });
    }
    for (int c = 0; c < source_.pixel.components; ++c) {
      std::fill_n(strip_.data() + c * lanes_, lanes_,
                  static_cast<float>(std::round(totals_[c] / area_)));
    }
    return strip_.data();
  }

 private:
  void add(PixelRange columns, PixelRange rows, int z, double weight) {
    // Floats sum this many 16-bit samples exactly.
    GLU_NG_ASSERT(columns.count <= 256);
    float* const strip = strip_.data();
    reader_.read(strip_rows(source_, rows.first, rows.count, z), columns, strip);
    with_pixel_sum(source_.pixel.components, [=]<class Sum>(Sum sum) GLU_NG_INLINE_LAMBDA {
      for (int x = 0; x < columns.count; ++x)
        sum.add(strip + x * Sum::step, splat<typename Sum::Floats>(1.0F));
      sum.store(strip);
    });
    for (int c = 0; c < source_.pixel.components; ++c) {
      totals_[c] +=
          weight * std::accumulate(strip + c * lanes_, strip + c * lanes_ + rows.count, 0.0);
    }
    area_ += weight * columns.count * rows.count;
  }

  const Source& source_;
  int lanes_ = static_cast<int>(lane_count());
  int tile_ = widest_tile(source_.pixel);
  StripReader reader_{source_, SampleRange::sixteen_bit, tile_};
  Strip strip_{source_.pixel, tile_};
  std::array<double, 4> totals_{};
  double area_ = 0;
};

}  // namespace

bool has_huge_boxes(const Extent& from, const Extent& to) {
  const auto shrinkage = [](double a, double b) { return std::max(a / b, 1.0); };
  return shrinkage(from.width, to.width) * shrinkage(from.height, to.height) *
             shrinkage(from.depth, to.depth) >
         65536;
}

void filter_huge_boxes(const Source& source, const Target& target) {
  const auto [width, height, depth] = target.size;
  const std::vector<Taps> xs = box_taps(source.size.width, width);
  const std::vector<Taps> ys = box_taps(source.size.height, height);
  const std::vector<Taps> zs = box_taps(source.size.depth, depth);
  HugeBoxes boxes(source);
  const StripWriter writer(target, SampleRange::sixteen_bit, 1);
  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        writer.write(boxes.mean(xs[x], ys[y], zs[z]), strip_rows(target, y, 1, z), {x, 1});
      }
    }
  }
}

}  // namespace glung::image
