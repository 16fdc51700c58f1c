// A program's images: where they lie, and how they become colours.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "gl/pixel_format.hpp"
#include "legacy/state.hpp"

namespace glung::legacy {

struct Context;

// Bytes of one of the driver's buffers. Fewer than asked for if it is too short, or mapped.
std::vector<std::byte> buffer_bytes(GLuint name, std::size_t offset, std::size_t size);

// Tightly packed RGBA, a byte for each channel.
struct Colours {
  image::Extent size;
  std::vector<std::array<GLubyte, 4>> pixels;
};

// The image that a command was given, or a list's copy of it.
class Pixels {
 public:
  // Laid out by the context's unpack modes, and perhaps in its pixel buffer.
  Pixels(const Context& c, const void* data, GLenum format, GLenum type, int width, int height,
         int depth, bool is_volume);
  // Tightly packed, in memory.
  Pixels(const void* data, GLenum format, GLenum type, image::Extent size);

  // Whether the driver's own modes and buffer describe it.
  bool is_as_given() const { return is_as_given_; }
  bool is_null() const { return data_ == nullptr && buffer_ == 0; }
  bool is_empty() const { return size_.width <= 0 || size_.height <= 0 || size_.depth <= 0; }
  const void* data() const { return data_; }
  const gl::PixelFormat& format() const { return format_; }
  // GL's error for the format, type and size.
  GLenum error() const;

  // Tight, with its bytes in this machine's order and a bitmap's highest bit first. It is null if
  // there is nothing to read.
  Pixels copy(Context& c) const;
  // Without a border of one pixel in so many dimensions.
  Pixels inner(int dimensions) const;

  // These four are for a copy. Colours go through the pixel transfer; depths are fractions.
  bool is_same_copy(const Pixels& other) const {
    return size_ == other.size_ && format_.format == other.format_.format &&
           format_.type == other.format_.type &&
           (memory_ == other.memory_ || std::memcmp(data_, other.data_, memory_->size()) == 0);
  }
  Colours colours(const Context& c) const;
  std::vector<double> numbers() const;
  bool bit(int x, int y) const {
    return (static_cast<const GLubyte*>(data_)[y * ((std::size_t{7} + size_.width) / 8) + x / 8]
                << x % 8 &
            0x80) != 0;
  }

 private:
  const void* data_;
  gl::PixelFormat format_;
  image::Extent size_;
  image::PixelStore store_ = image::tightly_packed;
  GLuint buffer_ = 0;
  bool is_as_given_ = false;
  std::shared_ptr<const std::vector<std::byte>> memory_;
};

// An index of a colour or a stencil value, after the pixel transfer's shift and offset.
std::size_t shifted_index(const Context& c, double index);
// Scale, bias and the colour maps.
void transfer_colours(const Context& c, Colours& colours);
// Of the buffer that glReadBuffer has chosen.
Colours read_colours(const Context& c, int x, int y, int width, int height);
// Writes into the program's memory or pixel buffer, by the pack modes.
void pack_colours(Context& c, const Colours& colours, const gl::PixelFormat& format, void* out,
                  bool sums_luminance);

// The same for pixels that have the wanted channels, in any type.
void pack_image(const Context& c, const image::Source& from, const gl::PixelFormat& format,
                void* out);

// While it lives, the driver packs or unpacks tightly, in memory.
class TightPixels {
 public:
  enum Direction { pack, unpack };

  TightPixels(const Context& c, Direction direction);
  ~TightPixels();
  TightPixels(const TightPixels&) = delete;
  TightPixels& operator=(const TightPixels&) = delete;

 private:
  GLenum target_;
  GLuint buffer_;
  std::vector<std::pair<GLenum, int>> changed_;
};

struct StoreMode {
  GLenum pack, unpack;
  int image::PixelStore::*member;
};

inline constexpr StoreMode store_modes[] = {
    {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, &image::PixelStore::alignment},
    {GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, &image::PixelStore::row_length},
    {GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, &image::PixelStore::skip_rows},
    {GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, &image::PixelStore::skip_pixels},
    {GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT, &image::PixelStore::image_height},
    {GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, &image::PixelStore::skip_images},
    {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, &image::PixelStore::swap_bytes},
    {GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST, &image::PixelStore::lsb_first}};

// ES lacks some of the modes.
bool driver_has_mode(const Context& c, GLenum name);

}  // namespace glung::legacy
