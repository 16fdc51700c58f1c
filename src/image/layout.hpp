// Where the pixels of an image lie in memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include "image/pixel.hpp"
#include "image/scratch.hpp"

namespace glung::image {

// Keeps a pixel's position, and the next power of two, within an int.
inline constexpr int max_side = 1 << 30;

struct Extent {
  int width = 1;
  int height = 1;
  int depth = 1;

  constexpr std::array<int, 3> sides() const { return {width, height, depth}; }
  constexpr std::int64_t rows() const { return std::int64_t{height} * depth; }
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

 private:
  // start + count * stride
  static std::size_t advance(std::uint64_t start, std::uint64_t count, std::uint64_t stride) {
    std::ptrdiff_t offset = 0;
    if (__builtin_mul_overflow(count, stride, &offset) ||
        __builtin_add_overflow(start, offset, &offset)) {
      throw std::bad_alloc();
    }
    return offset;
  }
};

// The addressing is that of "Unpacking" in the OpenGL 2.1 specification, section 3.6.4. It is
// inline since tiny images feel the cost, and most of it falls away for tight ones.
[[gnu::always_inline]] inline Layout::Layout(const Pixel& of_pixel, const Extent& extent,
                                             const PixelStore& store)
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

// The most by which a kernel that works in whole vectors runs past the end of a row.
inline constexpr std::size_t overrun = 64;

// Whether the memory goes on for `overrun` bytes after the last pixel. A caller's does not.
enum class Ending : bool { exact, padded };

template <class Byte>
struct View : Layout {
  View(const Layout& layout, Byte* bytes, Ending memory_ending = Ending::exact)
      : Layout(layout), data(bytes), ending(memory_ending) {}

  Byte* row(int y, int z = 0) const { return data + row_offset(y, z); }

  // Whether reading that many bytes from there would run off the end of the memory.
  bool runs_over(const std::byte* from, std::size_t bytes) const {
    return ending == Ending::exact && static_cast<std::size_t>(data + end - from) < bytes;
  }

  Byte* data;
  Ending ending;
};

using Source = View<const std::byte>;
using Target = View<std::byte>;

inline Source as_source(const Target& image) {
  return {image, image.data, image.ending};
}

// An image in memory of its own, uninitialised at first, with `headroom` free bytes before it.
class Image {
 public:
  explicit Image(const Layout& layout, std::size_t headroom = 0)
      : bytes_(std::make_unique_for_overwrite<std::byte[]>(headroom + cache_line + layout.end +
                                                           overrun)),
        view_(layout, at_cache_line(bytes_.get() + headroom), Ending::padded) {
    // Junk there could raise a floating-point trap.
    std::memset(view_.data + layout.end, 0, overrun);
  }

  const Target& target() { return view_; }
  Source source() const { return as_source(view_); }

 private:
  std::unique_ptr<std::byte[]> bytes_;
  Target view_;
};

}  // namespace glung::image
