#include "legacy/pixels.hpp"

#include <cstring>

#include "image/mipmap/channels.hpp"
#include "image/pixels/convert.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

constexpr image::Pixel rgba_bytes = {image::unsigned_byte, 4};

image::Target as_image(const Colours& colours) {
  return {reinterpret_cast<std::byte*>(const_cast<Colours&>(colours).pixels.data()),
          {rgba_bytes, colours.size}};
}

Colours blank(image::Extent size) {
  // The layout refuses a size that no memory could hold.
  return {size, std::vector<std::array<GLubyte, 4>>(image::Layout(rgba_bytes, size).end / 4)};
}

void copy_bits(const image::Source& from, std::byte* to) {
  for (int y = 0; y < from.size.height; ++y, to += (from.size.width + 7) / 8) {
    if (from.first_bit == 0 && !from.lsb_first) {
      std::copy_n(from.row(y), from.row_bytes, to);
      continue;
    }
    for (int x = 0; x < from.size.width; ++x) {
      const int at = from.first_bit + x;
      const std::byte bit =
          from.row(y)[at / 8] >> (from.lsb_first ? at % 8 : 7 - at % 8) & std::byte{1};
      to[x / 8] |= bit << (7 - x % 8);
    }
  }
}

}  // namespace

std::vector<std::byte> buffer_bytes(GLuint name, std::size_t offset, std::size_t size) {
  const driver::BoundBuffer bound(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, name);
  GLint64 length = 0, is_mapped = 0;
  driver::GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &length);
  driver::GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_MAPPED, &is_mapped);
  const auto whole = static_cast<std::size_t>(length);
  if (is_mapped != 0 || size == 0 || offset > whole || size > whole - offset) return {};

  std::vector<std::byte> bytes(size);
  const void* const mapped = driver::MapBufferRange(
      GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), GL_MAP_READ_BIT);
  if (mapped == nullptr) return {};
  std::memcpy(bytes.data(), mapped, size);
  driver::UnmapBuffer(GL_COPY_READ_BUFFER);
  return bytes;
}

Pixels::Pixels(const Context& c, const void* data, GLenum format, GLenum type, int width,
               int height, int depth, bool is_volume)
    : data_(data),
      format_(format, type),
      size_{width, height, depth},
      store_(c.unpack),
      buffer_(driver::integer(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      is_as_given_(!c.is_es || c.unpack.swap_bytes == 0) {
  if (!is_volume) store_.image_height = store_.skip_images = 0;
}

Pixels::Pixels(const void* data, GLenum format, GLenum type, image::Extent size)
    : data_(data), format_(format, type), size_(size) {}

GLenum Pixels::error() const {
  if (size_.width < 0 || size_.height < 0 || size_.depth < 0) return GL_INVALID_VALUE;
  if (!format_.is_known() || (format_.pixel.is_bitmap() && !format_.pixel.is_index))
    return GL_INVALID_ENUM;
  return format_.is_consistent() ? GL_NO_ERROR : GL_INVALID_OPERATION;
}

Pixels Pixels::copy(Context& c) const {
  if (memory_ != nullptr && store_.row_length == 0) return *this;
  Pixels result(nullptr, format_.format, format_.type, size_);
  if (is_null() || is_empty() || error() != GL_NO_ERROR) return result;

  const image::Layout layout(format_.pixel, size_, store_), tight(format_.pixel, size_);
  std::vector<std::byte> buffered;
  if (buffer_ != 0) {
    buffered = buffer_bytes(buffer_, reinterpret_cast<std::size_t>(data_), layout.end);
    if (buffered.empty()) {
      c.raise(GL_INVALID_OPERATION);
      return result;
    }
  }
  const image::Source source(buffer_ != 0 ? buffered.data() : static_cast<const std::byte*>(data_),
                             layout);
  const auto memory = std::make_shared<std::vector<std::byte>>(tight.end);
  format_.pixel.is_bitmap() ? copy_bits(source, memory->data())
                            : image::copy_pixels(source, {memory->data(), tight});
  result.memory_ = memory;
  result.data_ = memory->data();
  return result;
}

Pixels Pixels::inner(int dimensions) const {
  Pixels result = *this;
  result.is_as_given_ = false;
  image::PixelStore& store = result.store_;
  if (store.row_length == 0) store.row_length = size_.width;
  if (store.image_height == 0) store.image_height = size_.height;
  ++store.skip_pixels;
  result.size_.width -= 2;
  if (dimensions > 1) {
    ++store.skip_rows;
    result.size_.height -= 2;
  }
  if (dimensions > 2) {
    ++store.skip_images;
    result.size_.depth -= 2;
  }
  return result;
}

Colours Pixels::colours(const Context& c) const {
  Colours result = blank(size_);
  if (format_.format == GL_COLOR_INDEX) {
    // Indices become colours through the four maps from GL_PIXEL_MAP_I_TO_R on.
    const std::vector<double> indices = numbers();
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::size_t index = shifted_index(c, indices[i]);
      for (int channel = 0; channel < 4; ++channel) {
        const std::vector<float>& map = c.pixel_maps[2 + channel];
        result.pixels[i][channel] =
            static_cast<GLubyte>(std::lround(map[index & (map.size() - 1)] * 255));
      }
    }
    return result;
  }
  const image::Source source(static_cast<const std::byte*>(data_), {format_.pixel, size_});
  image::convert_channels(source, format_.channels, as_image(result), "RGBA");
  transfer_colours(c, result);
  return result;
}

std::vector<double> Pixels::numbers() const {
  std::vector<double> result(static_cast<std::size_t>(size_.height) * size_.depth * size_.width);
  const auto read = [&]<class T>(T) {
    const T* const values = static_cast<const T*>(data_);
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = format_.pixel.is_index ? static_cast<double>(values[i]) : fraction(values[i]);
    }
  };
  switch (format_.type) {
    case GL_UNSIGNED_BYTE: read(GLubyte()); break;
    case GL_BYTE: read(GLbyte()); break;
    case GL_UNSIGNED_SHORT: read(GLushort()); break;
    case GL_SHORT: read(GLshort()); break;
    case GL_UNSIGNED_INT: read(GLuint()); break;
    case GL_INT: read(GLint()); break;
    case GL_FLOAT: read(GLfloat()); break;
    case GL_BITMAP:
      for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = bit(static_cast<int>(i % size_.width), static_cast<int>(i / size_.width));
      }
  }
  return result;
}

std::size_t shifted_index(const Context& c, double index) {
  const double shifted =
      std::ldexp(index, static_cast<int>(c.transfer.index_shift)) + c.transfer.index_offset;
  return static_cast<std::size_t>(std::abs(shifted) < 0x1p31 ? static_cast<int>(shifted) : 0);
}

void transfer_colours(const Context& c, Colours& colours) {
  if (!c.transfer.changes_colours()) return;
  std::array<std::array<GLubyte, 4>, 256> table;
  for (int level = 0; level < 256; ++level) {
    const Float4 scaled =
        clamped(static_cast<float>(level) / 255 * c.transfer.scale + c.transfer.bias);
    for (int channel = 0; channel < 4; ++channel) {
      const std::vector<float>& map = c.pixel_maps[6 + channel];
      float value = scaled[channel];
      if (c.transfer.maps_colours)
        value = map[std::lround(value * static_cast<float>(map.size() - 1))];
      table[level][channel] = static_cast<GLubyte>(std::lround(value * 255));
    }
  }
  for (auto& pixel : colours.pixels) {
    for (int channel = 0; channel < 4; ++channel) pixel[channel] = table[pixel[channel]][channel];
  }
}

Colours read_colours(const Context& c, int x, int y, int width, int height) {
  Colours result = blank({width, height});
  const TightPixels tight(c, TightPixels::pack);
  driver::ReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, result.pixels.data());
  return result;
}

void pack_colours(Context& c, const Colours& colours, const gl::PixelFormat& format, void* out,
                  bool sums_luminance) {
  std::string channels(format.channels);
  Colours summed;
  if (channels[0] == 'L' && sums_luminance) {
    summed = colours;
    for (auto& pixel : summed.pixels)
      pixel[0] = static_cast<GLubyte>(std::min(pixel[0] + pixel[1] + pixel[2], 255));
  }
  std::ranges::replace(channels, 'L', 'R');
  const image::Image chosen({format.pixel.as(image::unsigned_byte), colours.size});
  image::convert_channels(as_image(summed.pixels.empty() ? colours : summed), "RGBA", chosen,
                          channels);
  pack_image(c, chosen, format, out);
}

void pack_image(const Context& c, const image::Source& from, const gl::PixelFormat& format,
                void* out) {
  const image::Layout layout(format.pixel, from.size, c.pack);
  const bool is_buffered = driver::integer(GL_PIXEL_PACK_BUFFER_BINDING) != 0;
  if (is_buffered) {
    out = driver::MapBufferRange(GL_PIXEL_PACK_BUFFER, reinterpret_cast<GLintptr>(out),
                                 static_cast<GLsizeiptr>(layout.end), GL_MAP_WRITE_BIT);
  }
  if (out == nullptr) return;
  image::convert_type(from, {static_cast<std::byte*>(out), layout});
  if (is_buffered) driver::UnmapBuffer(GL_PIXEL_PACK_BUFFER);
}

bool driver_has_mode(const Context& c, GLenum name) {
  return !c.is_es || !is_any(name, {GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
                                    GL_UNPACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST});
}

TightPixels::TightPixels(const Context& c, Direction direction)
    : target_(direction == pack ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER),
      buffer_(driver::integer(direction == pack ? GL_PIXEL_PACK_BUFFER_BINDING
                                                : GL_PIXEL_UNPACK_BUFFER_BINDING)) {
  changed_.reserve(std::size(store_modes));
  for (const StoreMode& mode : store_modes) {
    const GLenum name = direction == pack ? mode.pack : mode.unpack;
    if (!driver_has_mode(c, name)) continue;
    const int value = driver::integer(name), tight = image::tightly_packed.*mode.member;
    if (value == tight) continue;
    changed_.emplace_back(name, value);
    driver::PixelStorei(name, tight);
  }
  if (buffer_ != 0) driver::BindBuffer(target_, 0);
}

TightPixels::~TightPixels() {
  for (const auto& [name, value] : changed_) driver::PixelStorei(name, value);
  if (buffer_ != 0) driver::BindBuffer(target_, buffer_);
}

}  // namespace glung::legacy
