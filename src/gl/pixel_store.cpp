#include "gl/pixel_store.hpp"

#include <utility>

#include "gl/api.hpp"

namespace glung::gl {
namespace {

using image::PixelStore;

struct Mode {
  int PixelStore::*value;
  GLenum unpack;
  GLenum pack;
  int dimensions = 1;  // The fewest that an image needs for the mode to apply.
};

constexpr Mode modes[] = {
    {&PixelStore::alignment, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT},
    {&PixelStore::row_length, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH},
    {&PixelStore::skip_rows, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS},
    {&PixelStore::skip_pixels, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS},
    {&PixelStore::swap_bytes, GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES},
    {&PixelStore::lsb_first, GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST},
    {&PixelStore::image_height, GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, 3},
    {&PixelStore::skip_images, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, 3},
};

// A mode that the context lacks is the same on both sides, so it is never set.
void change(const PixelStore& from, const PixelStore& to) {
  for (const Mode& mode : modes) {
    if (from.*mode.value != to.*mode.value) GL(glPixelStorei)(mode.unpack, to.*mode.value);
  }
}

}  // namespace

PixelStore pixel_store(const Version& version, Direction direction, int dimensions) {
  PixelStore store;
  for (const Mode& mode : modes) {
    const GLenum name = direction == Direction::pack ? mode.pack : mode.unpack;
    if (dimensions < mode.dimensions || !version.can_query(name)) continue;
    GL(glGetIntegerv)(name, &(store.*mode.value));
  }
  return store;
}

void Unpacking::make_tight() {
  if (!std::exchange(is_tight_, true)) change(callers_, image::tightly_packed);
}

Unpacking::~Unpacking() {
  if (is_tight_) change(image::tightly_packed, callers_);
}

}  // namespace glung::gl
