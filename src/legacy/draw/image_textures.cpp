#include "legacy/draw/image_textures.hpp"

#include "legacy/context.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {

void ImageTextures::bind(Context& c, const Colours& colours) {
  fill_next(c, colours);
}

void ImageTextures::bind(Context& c, const Pixels& copy) {
  if (c.transfer.changes_colours() || copy.format().format == GL_COLOR_INDEX)
    return bind(c, copy.colours(c));
  for (const Slot& slot : slots_) {
    if (slot.holds && slot.holds->is_same_copy(copy))
      return driver::BindTexture(GL_TEXTURE_2D, slot.texture);
  }
  fill_next(c, copy.colours(c)).holds = copy;
}

ImageTextures::Slot& ImageTextures::fill_next(Context& c, const Colours& colours) {
  Slot& slot = slots_[next_++ % slots_.size()];
  slot.holds.reset();
  if (slot.texture == 0) slot.texture = make_hidden_texture(c);
  driver::BindTexture(GL_TEXTURE_2D, slot.texture);
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    driver::TexParameteri(GL_TEXTURE_2D, name, GL_NEAREST);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    driver::TexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
  const TightPixels tight(c, TightPixels::unpack);
  driver::TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, colours.size.width, colours.size.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, colours.pixels.data());
  return slot;
}

}  // namespace glung::legacy
