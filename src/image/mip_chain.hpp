#pragma once

#include <array>
#include <optional>

#include "image/layout.hpp"

namespace glung::image {

// Each side gets the power of two below it, unless it is half as long again as that.
Extent nearest_powers_of_two(const Extent& size);

// The levels of a mipmap, one at a time. Each overwrites the one before in a single buffer, and
// starts a little ahead of it, as halve() requires.
class MipChain {
 public:
  // `dimensions` is the builder's, 1 to 3: each resizes with a filter of its own. The source must
  // outlive the chain.
  MipChain(const Source& source, int dimensions, const Extent& first_size);

  // Mesa builds lines and bitmaps in 16 bits, and hands them to GL so.
  static bool widens(const Pixel& pixel, int dimensions) {
    return dimensions == 1 || pixel.is_bitmap();
  }

  static bool starts_with_source(const Source& source, int dimensions, const Extent& first_size);

  // The source itself, if it needs no change; otherwise tightly packed.
  const Source& level() const { return *level_; }
  bool level_is_source() const { return !buffer_.has_value(); }

  void advance();

 private:
  const Target& allocate(const Pixel& pixel, const Extent& size);

  const Source* level_;
  std::array<std::optional<Target>, 2> later_;  // The levels after the buffer's first, in turn.
  std::size_t halvings_ = 0;
  std::byte* start_ = nullptr;  // Of the level in the buffer.
  std::optional<Image> buffer_;
};

}  // namespace glung::image
