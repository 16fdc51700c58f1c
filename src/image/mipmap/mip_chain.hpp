// The levels of a mipmap, one at a time. Each overwrites the one before in a single buffer.
#pragma once

#include <bit>

#include "image/pixels/halve.hpp"
#include "image/pixels/layout.hpp"

namespace glung::image {

// Each side gets the power of two below it, unless it is half as long again as that.
inline Extent nearest_powers_of_two(const Extent& size) {
  const auto nearest = [](int side) {
    const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
    return 2 * (side - lower) >= lower ? 2 * lower : lower;
  };
  return {nearest(size.width), nearest(size.height), nearest(size.depth)};
}

// Mesa builds lines and bitmaps in 16 bits, and hands them to GL so.
inline bool is_widened(const Pixel& pixel, int dimensions) {
  return dimensions == 1 || pixel.is_bitmap();
}

class MipChain {
 public:
  // `dimensions` is the builder's, 1 to 3: each resizes with a filter of its own.
  MipChain(const Source& source, int dimensions, const Extent& first_size)
      : source_(source), dimensions_(dimensions), first_size_(first_size) {}

  // Whether the first level is the source itself. All others are tightly packed. Mesa's drivers
  // misplace rows when they swap bytes or look up indices, unless the image is tight.
  bool starts_with_source() const {
    return !is_widened(source_.pixel, dimensions_) && first_size_ == source_.size &&
           !source_.swap_bytes && !source_.pixel.is_index;
  }

  // Calls visit(level, texels) for the levels from `first` to `last`.
  template <class Visit>
  void for_each(int first, int last, const Visit& visit) const {
    const bool has_source = starts_with_source();
    if (has_source) {
      visit(first, source_);
      if (first == last) return;
      ++first;
    }
    const bool widens = is_widened(source_.pixel, dimensions_);
    const Image buffer(widens ? source_.pixel.as(unsigned_short) : source_.pixel,
                       has_source ? first_size_.halved() : first_size_, tightly_packed,
                       overrun * (last - first));
    has_source ? halve(source_, buffer) : make_first_level(buffer);
    descend(buffer, first, last, visit);
  }

 private:
  void make_first_level(const Target& target) const;

  // Each level starts a little before the one that it overwrites, as halve() requires.
  template <class Visit>
  static void descend(const Target& texels, int level, int last, const Visit& visit) {
    visit(level, texels);
    if (level == last) return;
    const Target next(texels.row(0) - overrun, Ending::padded, texels.pixel, texels.size.halved());
    halve(texels, next);
    descend(next, level + 1, last, visit);
  }

  const Source& source_;
  int dimensions_;
  const Extent& first_size_;
};

}  // namespace glung::image
