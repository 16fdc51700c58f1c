#include "image/pixels/copy.hpp"

#include <cstring>

namespace glung::image {

void copy_rows(const Source& source, const Target& target) {
  if (source.is_tight() && target.is_tight()) {
    std::memcpy(target.row(0), source.row(0), source.end - source.begin);
    return;
  }
  // A short row is one move and no call, where the next row may overwrite the excess.
  constexpr std::size_t move = 16;
  const bool may_move = source.row_bytes <= move && target.ending == Ending::padded;
  for (int z = 0; z < source.size.depth; ++z) {
    const std::byte* in = source.row(0, z);
    std::byte* out = target.row(0, z);
    const std::size_t in_stride = source.row_stride, out_stride = target.row_stride;
    for (std::size_t y = 0, height = source.size.height; y < height; ++y) {
      if (may_move && !source.runs_over(in + y * in_stride, move)) {
        std::memcpy(out + y * out_stride, in + y * in_stride, move);
      } else {
        std::memcpy(out + y * out_stride, in + y * in_stride, source.row_bytes);
      }
    }
  }
}

}  // namespace glung::image
