#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "image/pixels/layout.hpp"

namespace glung::image {

// A padded copy of the last bytes of a caller's image, where whole vectors would run off its end.
class PaddedEnd {
 public:
  // For reads of `reach` bytes, which end no more than `overrun` bytes past their row.
  PaddedEnd(const Source& source, std::size_t reach)
      : size_(source.ending == Ending::padded ? 0 : std::min(bytes_at_risk(source), reach)),
        start_(source.data + source.end - size_),
        copy_(size_ + overrun) {
    if (size_ == 0) return;
    std::memcpy(copy_.data(), start_, size_);
    std::memset(copy_.data() + size_, 0, overrun);
  }

  // Where to read what starts at that pixel.
  const std::byte* readable(const std::byte* pixel) const {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(pixel) - reinterpret_cast<std::uintptr_t>(start_);
    return offset < size_ ? copy_.data() + offset : pixel;
  }

 private:
  static std::size_t bytes_at_risk(const Source& source) {
    return source.row_stride < overrun ? source.end - source.begin : source.row_bytes;
  }

  std::size_t size_;
  const std::byte* start_;
  Scratch<std::byte> copy_;
};

}  // namespace glung::image
