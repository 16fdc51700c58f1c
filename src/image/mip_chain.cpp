#include "image/mip_chain.hpp"

#include <algorithm>
#include <bit>

#include "image/copy.hpp"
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
    : level_(&source) {
  if (starts_with_source(source, dimensions, first_size)) return;

  const bool is_widened = widens(source.pixel, dimensions);
  const Target& first =
      allocate(is_widened ? source.pixel.as(unsigned_short) : source.pixel, first_size);
  if (is_widened) {
    scale(source, first);
  } else if (first_size != source.size) {
    dimensions == 2 ? resample(source, first) : scale_volume(source, first);
  } else {
    copy_unswapped(source, first);
  }
  level_ = &first;
}

bool MipChain::starts_with_source(const Source& source, int dimensions, const Extent& first_size) {
  // Mesa's drivers misplace rows when they swap bytes or look up indices, unless the image is
  // tight.
  return !widens(source.pixel, dimensions) && first_size == source.size && !source.swap_bytes &&
         !source.pixel.is_index;
}

void MipChain::advance() {
  const Source& level = *level_;
  const Extent size = level.size.halved();
  std::optional<Target>& unused = later_[halvings_++ % 2];
  const Target& next = buffer_
                           ? unused.emplace(start_ -= overrun, Ending::padded, level.pixel, size)
                           : allocate(level.pixel, size);
  halve(level, next);
  level_ = &next;
}

const Target& MipChain::allocate(const Pixel& pixel, const Extent& size) {
  const auto longest = static_cast<unsigned>(std::max({size.width, size.height, size.depth}));
  buffer_.emplace(pixel, size, tightly_packed, overrun * std::bit_width(longest / 2));
  start_ = buffer_->row(0);
  return *buffer_;
}

}  // namespace glung::image
