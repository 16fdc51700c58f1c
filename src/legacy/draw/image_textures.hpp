// The textures from which glDrawPixels and its like draw.
#pragma once

#include <optional>

#include "legacy/pixels.hpp"

namespace glung::legacy {

// The unit on which an image is bound while it is drawn.
inline constexpr int image_unit = 15;

// Each call binds a texture with the image to the active unit.
class ImageTextures {
 public:
  void bind(Context& c, const Colours& colours);
  // Programs draw the same few images in every frame, so those are kept.
  void bind(Context& c, const Pixels& copy);

 private:
  struct Slot {
    GLuint texture = 0;
    std::optional<Pixels> holds;
  };

  GLuint passing_ = 0;  // for images that are not kept
  std::array<Slot, 4> slots_;
  std::size_t next_ = 0;
};

}  // namespace glung::legacy
