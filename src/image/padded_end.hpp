#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "image/layout.hpp"

namespace glung::image {

// A padded copy of an image's last bytes, from which loading a whole block would run off its end.
class PaddedEnd {
 public:
  static constexpr std::size_t block_bytes = 16;

  explicit PaddedEnd(const Source& source)
      : size_(
            std::min(source.row_stride < block_bytes ? source.end - source.begin : source.row_bytes,
                     block_bytes)),
        start_(source.data + source.end - size_) {
    std::memcpy(copy_.data(), start_, size_);
  }

  // Where the block that starts at that pixel can be loaded from.
  const std::byte* block_at(const std::byte* pixel) const {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(pixel) - reinterpret_cast<std::uintptr_t>(start_);
    return offset < size_ ? copy_.data() + offset : pixel;
  }

 private:
  std::size_t size_;
  const std::byte* start_;
  std::array<std::byte, 2 * block_bytes> copy_{};
};

}  // namespace glung::image
