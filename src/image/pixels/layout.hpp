// Where the pixels of an image lie in memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>

#include "image/pixels/pixel.hpp"
#include "image/pixels/scratch.hpp"

namespace glung::image {

// Keeps a pixel's position, and the next power of two, within an int.
inline constexpr int max_side = 1 << 30;

struct Extent {
  int width = 1;
  int height = 1;
  int depth = 1;

  constexpr std::array<int, 3> sides() const { return {width, height, depth}; }
  constexpr int longest() const { return std::max(std::max(width, height), depth); }
  constexpr Extent halved() const {
    const auto half = [](int side) { return side > 1 ? side / 2 : 1; };
    return {half(width), half(height), half(depth)};
  }
  // In width and in height.
  constexpr bool is_twice(const Extent& other) const {
    return width - other.width == other.width && height - other.height == other.height;
  }
  friend constexpr bool operator==(const Extent&, const Extent&) = default;
};

// A run of pixels in a row.
struct PixelRange {
  int first = 0;
  int count = 0;
};

// GL's pixel storage modes, with GL's defaults.
struct PixelStore {
  int alignment = 4;
  int row_length = 0;
  int skip_rows = 0;
  int skip_pixels = 0;
  int image_height = 0;
  int skip_images = 0;
  int swap_bytes = 0;
  int lsb_first = 0;
};

inline constexpr PixelStore tightly_packed{.alignment = 1};

struct Layout {
  // Throws std::bad_alloc for an image that no address space could hold.
  Layout(const Pixel& of_pixel, const Extent& extent, const PixelStore& store = tightly_packed);

  std::size_t row_offset(int y, int z) const { return begin + y * row_stride + z * slice_stride; }
  bool is_tight() const {
    return row_stride == row_bytes && slice_stride == size.height * row_bytes;
  }

  Pixel pixel;
  Extent size;
  bool swap_bytes;
  bool lsb_first;
  int first_bit;  // Where each row of a bitmap starts within its first byte.
  std::size_t row_bytes;
  std::size_t row_stride;
  std::size_t slice_stride;
  std::size_t begin;  // The first byte of the first pixel.
  std::size_t end;    // One past the last byte of the last pixel.
};

// The addressing is that of "Unpacking" in the OpenGL 2.1 specification, section 3.6.4.
inline Layout::Layout(const Pixel& of_pixel, const Extent& extent, const PixelStore& store)
    : pixel(of_pixel),
      size(extent),
      swap_bytes(store.swap_bytes != 0 && pixel.type.bits > 8),
      lsb_first(store.lsb_first != 0) {
  const auto wide = [](int count) { return std::uint64_t{static_cast<unsigned>(count)}; };
  const std::uint64_t bits = wide(pixel.bits()), alignment = wide(store.alignment);
  const std::uint64_t row_length = wide(store.row_length > 0 ? store.row_length : size.width);
  const std::uint64_t slice_rows = wide(store.image_height > 0 ? store.image_height : size.height);
  const std::uint64_t stride = ((row_length * bits + 7) / 8 + alignment - 1) & ~(alignment - 1);
  const std::uint64_t skipped_bits = wide(store.skip_pixels) * bits;
  const std::uint64_t row_end = (skipped_bits + wide(size.width) * bits + 7) / 8;
  const std::uint64_t first_row = wide(store.skip_images) * slice_rows + wide(store.skip_rows);
  const std::uint64_t last_row =
      first_row + wide(size.depth - 1) * slice_rows + wide(size.height - 1);

  // Nothing above can overflow 64 bits. If the end fits a pointer, so does every offset in use.
  std::uint64_t last_start = 0;
  constexpr std::uint64_t limit = std::numeric_limits<std::ptrdiff_t>::max();
  if (size.longest() > max_side || __builtin_mul_overflow(last_row, stride, &last_start) ||
      last_start > limit || last_start + row_end > limit) {
    throw std::bad_alloc();
  }
  first_bit = static_cast<int>(skipped_bits % 8);
  row_bytes = static_cast<std::size_t>(row_end - skipped_bits / 8);
  row_stride = static_cast<std::size_t>(stride);
  slice_stride = static_cast<std::size_t>(slice_rows * stride);
  begin = static_cast<std::size_t>(first_row * stride + skipped_bits / 8);
  end = static_cast<std::size_t>(last_start + row_end);
}

// An image in somebody else's memory, of which only the bytes from `begin` to `end` may be read.
struct Source : Layout {
  Source(const std::byte* bytes, const Layout& layout) : Layout(layout), data(bytes) {}
  // A tight one.
  Source(const std::byte* bytes, const Pixel& of_pixel, const Extent& extent)
      : Layout(of_pixel, extent), data(bytes) {}

  const std::byte* row(int y, int z = 0) const { return data + row_offset(y, z); }

  const std::byte* data;
};

// An image whose pixels may also be written, but not the padding between them.
struct Target : Source {
  Target(std::byte* bytes, const Layout& layout) : Source(bytes, layout) {}
  Target(std::byte* bytes, const Pixel& of_pixel, const Extent& extent)
      : Source(bytes, of_pixel, extent) {}

  std::byte* row(int y, int z = 0) const { return const_cast<std::byte*>(Source::row(y, z)); }
};

// An image in memory of its own, uninitialised at first, with `headroom` free bytes before it.
class Image : public Target {
 public:
  explicit Image(const Layout& layout, std::size_t headroom = 0)
      : Target(nullptr, layout), memory_(headroom + end) {
    data = memory_.data() + headroom;
  }

 private:
  Scratch<std::byte> memory_;
};

}  // namespace glung::image
