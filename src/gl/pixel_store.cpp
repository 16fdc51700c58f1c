#include "gl/pixel_store.hpp"

#include <array>
#include <span>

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
constexpr std::size_t flat_modes = 6;
constexpr std::array<Mode, 8> modes = {{
    {&PixelStore::alignment, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, 1},
    {&PixelStore::row_length, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, 3},
    {&PixelStore::skip_rows, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, 3},
    {&PixelStore::skip_pixels, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, 3},
    {&PixelStore::swap_bytes, GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES, never},
    {&PixelStore::lsb_first, GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, never},
    {&PixelStore::image_height, GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, 3},
    {&PixelStore::skip_images, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, 3},
}};

PixelStore read(const Context& context, GLenum Mode::*name, std::size_t mode_count) {
  PixelStore store;
  for (const Mode& mode : std::span(modes).first(mode_count)) {
    if (context.profile == Profile::embedded && context.major < mode.since_es) continue;
    GL(glGetIntegerv)(mode.*name, &(store.*mode.value));
  }
  return store;
}

void change(const PixelStore& from, const PixelStore& to) {
  for (const Mode& mode : modes) {
    if (from.*mode.value != to.*mode.value) GL(glPixelStorei)(mode.unpack, to.*mode.value);
  }
}

}  // namespace

PixelStore unpack_store(const Context& context, int dimensions) {
  return read(context, &Mode::unpack, dimensions == 3 ? modes.size() : flat_modes);
}

PixelStore pack_store(const Context& context) {
  return read(context, &Mode::pack, flat_modes);
}

TightUnpacking::TightUnpacking(const PixelStore& current) : callers_(current) {
  change(callers_, image::tightly_packed);
}

TightUnpacking::~TightUnpacking() {
  change(image::tightly_packed, callers_);
}

}  // namespace glung::gl
