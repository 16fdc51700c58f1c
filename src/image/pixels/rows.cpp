#include "image/pixels/rows.hpp"

namespace glung::image {

void RowReader::read(int y, int z) {
  const auto [width, height, depth] = source_.size;
  const std::size_t components = source_.pixel.components;
  held_ = {{0, width}, std::min(y, height - capacity_), capacity_, z};
  decode_region(source_, range_, held_, samples_.data() + components, stride_);
  if (range_ == SampleRange::natural) return;
  for (std::size_t c = 0; c < components; ++c) {
    for (float *row = samples_.data() + c, *end = row + capacity_ * stride_; row != end;
         row += stride_) {
      row[0] = row[width * components];
      row[stride_ - components] = row[components];
    }
  }
}

}  // namespace glung::image
