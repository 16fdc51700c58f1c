#include "image/mip_chain.hpp"

#include <bit>

#include "image/halve.hpp"
#include "image/resample.hpp"
#include "image/scale.hpp"

namespace glung::image {

Extent nearest_powers_of_two(const Extent& size) {
  const auto nearest = [](int side) {
    const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
    return 2 * (side - lower) >= lower ? 2 * lower : lower;
  };
  return {nearest(size.width), nearest(size.height), nearest(size.depth)};
}

MipChain::MipChain(const Source& source, int dimensions, const Extent& first_size)
    : level_(source) {
  const bool widen = widens(source.pixel, dimensions);
  if (!widen && first_size == source.size) return;

  buffer_.emplace(Layout(widen ? source.pixel.as(unsigned_short) : source.pixel, first_size));
  if (widen) {
    scale(source, buffer_->target());
  } else if (dimensions == 2) {
    resample(source, buffer_->target());
  } else {
    scale_volume(source, buffer_->target());
  }
  level_ = buffer_->source();
}

void MipChain::advance() {
  const Layout layout(level_.pixel, level_.size.halved());
  if (!buffer_) buffer_.emplace(layout);
  const Target next(layout, buffer_->target().data, buffer_->target().spare);
  halve(level_, next);
  level_ = as_source(next);
}

}  // namespace glung::image
