// The addressing is that of "Unpacking" in the OpenGL 2.1 specification, section 3.6.4.
#include "image/layout.hpp"

#include <algorithm>
#include <new>

namespace glung::image {
namespace {

// start + count * stride
std::size_t advance(std::uint64_t start, std::uint64_t count, std::uint64_t stride) {
  std::ptrdiff_t offset = 0;
  if (__builtin_mul_overflow(count, stride, &offset) ||
      __builtin_add_overflow(start, offset, &offset)) {
    throw std::bad_alloc();
  }
  return offset;
}

}  // namespace

Layout::Layout(const Pixel& of_pixel, const Extent& extent, const PixelStore& store)
    : pixel(of_pixel),
      size(extent),
      swap_bytes(store.swap_bytes != 0 && pixel.type.bits > 8),
      lsb_first(store.lsb_first != 0) {
  if (std::max({size.width, size.height, size.depth}) > max_side) throw std::bad_alloc();
  const std::uint64_t bits = pixel.bits();
  const std::uint64_t row_length = store.row_length > 0 ? store.row_length : size.width;
  const std::uint64_t alignment = store.alignment;

  first_bit = static_cast<int>(store.skip_pixels * bits % 8);
  row_bytes = advance(0, 1, (first_bit + size.width * bits + 7) / 8);
  row_stride = advance(0, 1, ((row_length * bits + 7) / 8 + alignment - 1) & ~(alignment - 1));
  slice_stride = advance(0, store.image_height > 0 ? store.image_height : size.height, row_stride);
  begin = advance(store.skip_pixels * bits / 8, store.skip_rows, row_stride);
  begin = advance(begin, store.skip_images, slice_stride);
  end = advance(advance(begin, size.depth - 1, slice_stride), size.height - 1, row_stride);
  end = advance(end, 1, row_bytes);
}

}  // namespace glung::image
