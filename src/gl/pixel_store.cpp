#include "gl/pixel_store.hpp"

#include <array>
#include <utility>

#include "gl/api.hpp"

namespace glung::gl {
namespace {

using image::PixelStore;

struct Mode {
  int PixelStore::*value;
  GLenum unpack;
  GLenum pack;
  int since_es;  // The first version of OpenGL ES to have it.
};

constexpr int never = 99;
constexpr Mode alignment = {&PixelStore::alignment, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, 1};
constexpr Mode row_length = {&PixelStore::row_length, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, 3};
constexpr Mode skip_rows = {&PixelStore::skip_rows, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, 3};
constexpr Mode skip_pixels = {&PixelStore::skip_pixels, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS,
                              3};
constexpr Mode swap_bytes = {&PixelStore::swap_bytes, GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES,
                             never};
constexpr Mode lsb_first = {&PixelStore::lsb_first, GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, never};
constexpr Mode image_height = {&PixelStore::image_height, GL_UNPACK_IMAGE_HEIGHT,
                               GL_PACK_IMAGE_HEIGHT, 3};
constexpr Mode skip_images = {&PixelStore::skip_images, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES,
                              3};

constexpr std::array modes = {alignment,  row_length, skip_rows,    skip_pixels,
                              swap_bytes, lsb_first,  image_height, skip_images};

void read(const Version& version, Direction direction, const Mode& mode, PixelStore& store) {
  if (!version.exists() || (version.is_embedded && version.major < mode.since_es)) return;
  GL(glGetIntegerv)(direction == Direction::pack ? mode.pack : mode.unpack, &(store.*mode.value));
}

void change(const PixelStore& from, const PixelStore& to) {
  for (const Mode& mode : modes) {
    if (from.*mode.value != to.*mode.value) GL(glPixelStorei)(mode.unpack, to.*mode.value);
  }
}

}  // namespace

PixelStore unpack_store(const Version& version, const image::Pixel& pixel, int dimensions) {
  PixelStore store = image::tightly_packed;
  const auto read_if = [&](bool matters, const Mode& mode) {
    if (matters) read(version, Direction::unpack, mode, store);
  };
  read_if(true, skip_rows);
  read_if(true, skip_pixels);
  read_if(true, row_length);
  read_if(dimensions > 1 || store.skip_rows > 0, alignment);
  // Any other pixels may be uploaded in a wider type.
  read_if(dimensions == 1 || pixel.type != image::unsigned_byte, swap_bytes);
  read_if(pixel.is_bitmap(), lsb_first);
  read_if(dimensions == 3, image_height);
  read_if(dimensions == 3, skip_images);
  return store;
}

PixelStore store_for(const Version& version, Direction direction, const image::Pixel& pixel,
                     int height) {
  PixelStore store;
  const auto read_if = [&](bool matters, const Mode& mode) {
    if (matters) read(version, direction, mode, store);
  };
  read_if(true, skip_rows);
  read_if(true, skip_pixels);
  read_if(height > 1 || store.skip_rows > 0, alignment);
  read_if(height > 1 || store.skip_rows > 0, row_length);
  read_if(pixel.type.bits > 8, swap_bytes);
  read_if(pixel.is_bitmap(), lsb_first);
  return store;
}

void Unpacking::make_tight() {
  if (!std::exchange(is_tight_, true)) change(callers_, image::tightly_packed);
}

Unpacking::~Unpacking() {
  if (is_tight_) change(image::tightly_packed, callers_);
}

}  // namespace glung::gl
