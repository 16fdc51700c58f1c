// The sums of gluScaleImage's filter, a strip at a time.
#pragma once

#include <memory>
#include <span>

#include "image/box_filter.hpp"
#include "image/strip.hpp"
#include "image/taps.hpp"

namespace glung::image {

// The taps of every output position along each axis.
class Boxes {
 public:
  Boxes(const Extent& from, const Extent& to);

  std::span<const Taps> x() const { return axes_[0]; }
  std::span<const Taps> y() const { return axes_[1]; }
  std::span<const Taps> z() const { return axes_[2]; }

 private:
  std::unique_ptr<Taps[]> taps_;
  std::array<std::span<Taps>, 3> axes_;
};

// One source row for each lane of a strip.
struct SourceRows {
  PerLane<const std::byte*> rows{};
  PerLane<float> y_weights{};
  PerLane<float> z_weights{};
};

class TileSums {
 public:
  TileSums(const Source& source, std::span<const Taps> columns);

  const Tiling& tiling() const { return tiling_; }

  // Gives a strip of means in `results`, or if that is null, the sums as BoxPass leaves them.
  void add_up(const Tile& tile, std::span<const SourceRows> passes, std::int32_t* results);
  const float* sums() const { return sums_.data(); }

 private:
  int components_;
  std::span<const Taps> columns_;
  Tiling tiling_;
  StripReader reader_;
  Scratch<float> strip_;
  Scratch<float> sums_;
};

}  // namespace glung::image
