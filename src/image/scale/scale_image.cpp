#include "image/scale/scale_image.hpp"

#include <cstring>
#include <functional>

#include "image/pixels/halve.hpp"
#include "image/scale/box_filter.hpp"

namespace glung::image {
namespace {

bool overlap(const Source& source, const Target& target) {
  return std::less<>()(source.data + source.begin, target.data + target.end) &&
         std::less<>()(target.data + target.begin, source.data + source.end);
}

// Where width and height both shrink by exactly two, Mesa rounds the mean of four samples to
// nearest. halve() gives the same for the usual types, several times as fast.
void scale_to_half(const Source& source, const Target& target) {
  const Pixel& pixel = source.pixel;
  if (pixel.type == target.pixel.type && !source.swap_bytes && !target.swap_bytes) {
    if (pixel.type == unsigned_short) return halve(source, target, MeanRule::flat);
    const bool is_real = !pixel.type.is_integer() && !pixel.is_bitmap();
    if ((pixel.type == unsigned_byte || is_real) && !pixel.is_index) {
      return halve(source, target, MeanRule::through_16_bits);
    }
  }
  box_filter(source, target, 2);
}

}  // namespace

void scale_image(const Source& source, const Target& target) {
  if (overlap(source, target)) {
    // Programs do scale in place, which works on Mesa because it always copies.
    const Image copy(source);
    std::memcpy(copy.row(0), source.row(0), source.end - source.begin);
    return scale_image(copy, target);
  }
  source.size.is_twice(target.size) ? scale_to_half(source, target) : box_filter(source, target);
}

}  // namespace glung::image
