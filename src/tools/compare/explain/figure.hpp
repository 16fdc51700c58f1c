#pragma once

#include <optional>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

struct Figure {
  static constexpr int size = 320;  // no side is longer

  harness::Picture reference, candidate, difference;
  std::string legend;  // of the difference
};

// Nothing if the traces hold neither a mesh nor an image.
std::optional<Figure> draw_meshes(const Job& job, const harness::Trace& reference,
                                  const harness::Trace& candidate);
std::optional<Figure> draw_images(const Job& job, const harness::Trace& reference,
                                  const harness::Trace& candidate);

using Colour = std::array<std::uint8_t, 4>;

inline harness::Picture blank_picture(int width, int height) {
  return {width, height, Bytes(std::size_t{4} * width * height)};
}

inline void paint(harness::Picture& picture, int x, int y, Colour colour) {
  std::ranges::copy(colour, &picture.pixels[4 * (y * picture.width + x)]);
}

}  // namespace glung::compare
