#include "tools/harness/context.hpp"

#include <array>

#include "tools/harness/opengl.hpp"

namespace glung::harness {

Picture read_picture() {
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  const auto [x, y, width, height] = viewport;
  Picture picture = {width, height, Bytes(std::size_t{4} * width * height)};
  glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  return picture;
}

}  // namespace glung::harness
