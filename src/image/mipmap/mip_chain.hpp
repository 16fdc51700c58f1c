// The levels of a mipmap, one at a time. Each overwrites the one before, in a single buffer.
#pragma once

#include <optional>

#include "image/pixels/layout.hpp"

namespace glung::image {

// Each side gets the power of two below it, unless it is half as long again as that.
Extent nearest_powers_of_two(const Extent& size);

// Mesa builds lines and bitmaps in 16 bits, and hands them to GL so.
inline bool is_widened(const Pixel& pixel, int dimensions) {
  return dimensions == 1 || pixel.is_bitmap();
}

class MipChain {
 public:
  // `dimensions` is the builder's, 1 to 3: each resizes with a filter of its own.
  MipChain(const Source& source, int dimensions, const Extent& first_size);

  const Source& level() const { return level_; }

  // Whether the level is the source itself. All others are tightly packed.
  bool is_source() const { return !buffer_; }

  // Goes on to the next level. This one must have more than one pixel.
  void descend();

 private:
  Target allocate(const Pixel& pixel, const Extent& size);

  Source level_;
  std::optional<Image> buffer_;
};

}  // namespace glung::image
