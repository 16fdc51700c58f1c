#include "legacy/draw/image_textures.hpp"

#include "legacy/context.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

void fill_and_bind(Context& c, GLuint& texture, const Colours& colours) {
  if (texture == 0) texture = make_hidden_texture(c);
  driver::BindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    driver::TexParameteri(GL_TEXTURE_2D, name, GL_NEAREST);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    driver::TexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
  const TightPixels tight(c, TightPixels::unpack);
  driver::TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, colours.size.width, colours.size.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, colours.pixels.data());
}

}  // namespace

void ImageTextures::bind(Context& c, const Colours& colours) {
  fill_and_bind(c, passing_, colours);
}

void ImageTextures::bind(Context& c, const Pixels& copy) {
  if (c.transfer.changes_colours() || copy.format().format == GL_COLOR_INDEX)
    return bind(c, copy.colours(c));
  for (const Slot& slot : slots_) {
    if (slot.holds && slot.holds->is_same_copy(copy))
      return driver::BindTexture(GL_TEXTURE_2D, slot.texture);
  }
  Slot& slot = slots_[next_++ % slots_.size()];
  fill_and_bind(c, slot.texture, copy.colours(c));
  slot.holds = copy;
}

}  // namespace glung::legacy
