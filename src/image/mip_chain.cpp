#include "image/mip_chain.hpp"

#include <bit>

#include "image/convert.hpp"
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
  if (starts_with_source(source, dimensions, first_size)) return;

  if (widens(source.pixel, dimensions)) {
    scale(source, buffer_.emplace(Layout(source.pixel.as(unsigned_short), first_size)).target());
  } else if (first_size == source.size) {
    buffer_ = tight_copy(source);
  } else {
    const auto resize = dimensions == 2 ? resample : scale_volume;
    resize(source, buffer_.emplace(Layout(source.pixel, first_size)).target());
  }
  level_ = buffer_->source();
}

bool MipChain::starts_with_source(const Source& source, int dimensions, const Extent& first_size) {
  // Mesa's drivers misplace rows when they swap bytes or look up indices, unless the image is
  // tight.
  return !widens(source.pixel, dimensions) && first_size == source.size && !source.swap_bytes &&
         !source.pixel.is_index;
}

void MipChain::advance() {
  const Layout layout(level_.pixel, level_.size.halved());
  if (!buffer_) buffer_.emplace(layout);
  const Target next(layout, buffer_->target().data, buffer_->target().spare);
  halve(level_, next);
  level_ = as_source(next);
}

}  // namespace glung::image
