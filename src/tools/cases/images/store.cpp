#include "tools/cases/images/pixels.hpp"

namespace glung::cases::images {
namespace {

struct Mode {
  int PixelStore::*value;
  std::array<GLenum, 2> names;  // by Direction
};

constexpr Mode modes[] = {
    {&PixelStore::alignment, {GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT}},
    {&PixelStore::row_length, {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH}},
    {&PixelStore::skip_rows, {GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS}},
    {&PixelStore::skip_pixels, {GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS}},
    {&PixelStore::image_height, {GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT}},
    {&PixelStore::skip_images, {GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES}},
    {&PixelStore::swap_bytes, {GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES}},
    {&PixelStore::lsb_first, {GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST}},
};

}  // namespace

PixelStore current_pixel_store(Direction direction) {
  PixelStore store;
  for (const auto& [value, names] : modes) {
    glGetIntegerv(names[static_cast<int>(direction)], &(store.*value));
  }
  return store;
}

void set_pixel_store(Direction direction, const PixelStore& store) {
  for (const auto& [value, names] : modes) {
    glPixelStorei(names[static_cast<int>(direction)], store.*value);
  }
}

}  // namespace glung::cases::images
