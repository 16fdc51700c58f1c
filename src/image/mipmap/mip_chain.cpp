#include "image/mipmap/mip_chain.hpp"

#include <bit>

#include "image/mipmap/area_filter.hpp"
#include "image/pixels/convert.hpp"
#include "image/pixels/halve.hpp"
#include "image/scale/box_filter.hpp"
#include "image/scale/scale_image.hpp"

namespace glung::image {
namespace {

// Swaps two rows at a time, since a copy of the source would be four times as large as level 0.
void halve_swapped(const Source& source, const Target& target) {
  const Image pair({source.pixel, {source.size.width, 2}});
  for (int y = 0; y < target.size.height; ++y) {
    for (const int i : {0, 1}) {
      copy_elements(source.row(2 * y + i), pair.row(i), source.row_bytes, source.pixel.type, true);
    }
    halve(pair, {target.row(y), source.pixel, {target.size.width}}, MeanRule::flat);
  }
}

void make_first_level(const Source& source, int dimensions, const Target& target) {
  if (is_widened(source.pixel, dimensions)) return scale_image(source, target);
  if (source.size == target.size) return copy_pixels(source, target);
  if (dimensions == 3) return box_filter(source, target);
  if (!source.size.is_twice(target.size)) return area_filter(source, target);
  source.swap_bytes ? halve_swapped(source, target) : halve(source, target, MeanRule::flat);
}

}  // namespace

Extent nearest_powers_of_two(const Extent& size) {
  const auto nearest = [](int side) {
    const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
    return 2 * (side - lower) >= lower ? 2 * lower : lower;
  };
  return {nearest(size.width), nearest(size.height), nearest(size.depth)};
}

MipChain::MipChain(const Source& source, int dimensions, const Extent& first_size)
    : level_(source) {
  const bool widens = is_widened(source.pixel, dimensions);
  // Mesa's drivers misplace rows when they swap bytes or look up indices, unless the image is
  // tight.
  const bool is_copied = source.data != nullptr && (source.swap_bytes || source.pixel.is_index);
  if (!widens && first_size == source.size && !is_copied) return;
  const Target first =
      allocate(widens ? source.pixel.as(unsigned_short) : source.pixel, first_size);
  make_first_level(source, dimensions, first);
  level_ = first;
}

// Each level starts a little before the one that it overwrites, so the buffer has headroom for all.
Target MipChain::allocate(const Pixel& pixel, const Extent& size) {
  const std::size_t levels = std::bit_width(static_cast<unsigned>(size.longest()));
  return buffer_.emplace(Layout(pixel, size), levels * in_place_lead);
}

void MipChain::descend() {
  const Extent size = level_.size.halved();
  const Target next =
      is_source() ? allocate(level_.pixel, size)
                  : Target(const_cast<std::byte*>(level_.data) - in_place_lead, level_.pixel, size);
  halve(level_, next, level_.size.depth > 1 ? MeanRule::volume : MeanRule::flat);
  level_ = next;
}

}  // namespace glung::image
