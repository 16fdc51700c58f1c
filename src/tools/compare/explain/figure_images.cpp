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

// The slices of a volume go one above the other. Only a row at a time is held as numbers.
int rows_of(const Image& image) {
  return image.layout.size[1] * image.layout.size[2];
}

Texels row_of(const Image& image, int row) {
  const int height = image.layout.size[1];
  return image.layout.of_row(row % height, row / height).read(image.bytes.data());
}

Picture look_of(const Image& image) {
  Picture row;
  return shrink(image.layout.size[0], rows_of(image), [&](int x, int y) {
    if (x == 0) row = picture_of(row_of(image, y));
    const std::uint8_t* const pixel = &row.pixels[std::size_t{4} * x];
    // Opaque, so that the colours show where alpha is zero.
    return Colour{pixel[0], pixel[1], pixel[2], 255};
  });
}

// Any difference at all shows, however small the picture gets.
Picture difference_of(const Image& a, const Image& b) {
  const int count = a.layout.format.components;
  const bool alike = a.layout.size == b.layout.size && count == b.layout.format.components;
  std::vector<double> theirs, ours;
  return shrink(a.layout.size[0], rows_of(a), [&](int x, int y) -> std::optional<Colour> {
    if (x == 0 && alike) {
      theirs = row_of(a, y).values;
      ours = row_of(b, y).values;
    }
    for (int i = x * count; i < (x + 1) * count; ++i) {
      if (!alike || !harness::identical(theirs[i], ours[i])) return Colour{211, 47, 47, 255};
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
    return Figure{look_of(*a), look_of(*b), difference_of(*a, *b), "red pixels differ"};
  }
  return std::nullopt;
}

}  // namespace glung::compare
