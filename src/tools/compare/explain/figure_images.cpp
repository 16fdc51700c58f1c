#include "tools/compare/explain/figure.hpp"
#include "tools/compare/explain/texels.hpp"

namespace glung::compare {
namespace {

using cases::images::Texels;
using harness::Picture;

// A picture that fits a figure, from colour_at(x, y). Of the pixels that merge, the last one shows.
Picture shrink(int width, int height, const auto& colour_at) {
  const int step = (std::max(width, height) + Figure::size - 1) / Figure::size;
  Picture small = blank_picture((width + step - 1) / step, (height + step - 1) / step);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (const std::optional<Colour> colour = colour_at(x, y)) {
        paint(small, x / step, y / step, *colour);
      }
    }
  }
  return small;
}

// The slices of a volume go one above the other.
Texels flattened(const Image& image) {
  Texels texels = image.texels();
  texels.size = {texels.size[0], texels.size[1] * texels.size[2], 1};
  return texels;
}

Picture look_of(const Texels& texels) {
  const Picture whole = picture_of(texels);
  return shrink(whole.width, whole.height, [&](int x, int y) {
    const std::uint8_t* const pixel = &whole.pixels[4 * (std::size_t{1} * y * whole.width + x)];
    // Opaque, so that the colours show where alpha is zero.
    return Colour{pixel[0], pixel[1], pixel[2], 255};
  });
}

// Any difference at all shows, however small the picture gets.
Picture difference_of(const Texels& a, const Texels& b) {
  const bool alike = a.size == b.size && a.format.components == b.format.components;
  return shrink(a.size[0], a.size[1], [&](int x, int y) -> std::optional<Colour> {
    for (int c = 0; c < a.format.components; ++c) {
      if (!alike || !harness::identical(a.at(x, y, 0, c), b.at(x, y, 0, c))) {
        return Colour{211, 47, 47, 255};
      }
    }
    return std::nullopt;
  });
}

}  // namespace

std::optional<Figure> draw_images(const Job& job, const harness::Trace& reference,
                                  const harness::Trace& candidate) {
  for (std::size_t i = 0; i < std::min(reference.size(), candidate.size()); ++i) {
    const auto a = image_in(job, reference[i]), b = image_in(job, candidate[i]);
    if (!a || !b || identical(reference[i], candidate[i])) continue;
    const Texels x = flattened(*a), y = flattened(*b);
    return Figure{look_of(x), look_of(y), difference_of(x, y), "red pixels differ"};
  }
  return std::nullopt;
}

}  // namespace glung::compare
