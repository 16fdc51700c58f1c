#include "image/mipmap/mip_chain.hpp"

#include "image/mipmap/area_resize.hpp"
#include "image/pixels/copy.hpp"
#include "image/pixels/strip_codec.hpp"
#include "image/scale/scale_image.hpp"

namespace glung::image {

void MipChain::make_first_level(const Target& target) const {
  if (is_widened(source_.pixel, dimensions_)) {
    scale(source_, target);
  } else if (target.size == source_.size) {
    copy_rows(source_, target);
    if (source_.swap_bytes) swap_bytes(source_.pixel.type, target.row(0), target.end);
  } else if (dimensions_ == 2) {
    resample(source_, target);
  } else {
    scale_volume(source_, target);
  }
}

}  // namespace glung::image
