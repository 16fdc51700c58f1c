#pragma once

#include <cstddef>
#include <optional>

#include "gl/api.hpp"
#include "gl/context.hpp"
#include "image/pixels/layout.hpp"

namespace glung::gl {

// The bound pixel unpack buffer, if any. GL takes pointers for offsets into it, so once it has
// been read it stays unbound for as long as this lives.
class UnpackBuffer {
 public:
  explicit UnpackBuffer(const Context& context);
  ~UnpackBuffer();
  UnpackBuffer(const UnpackBuffer&) = delete;
  UnpackBuffer& operator=(const UnpackBuffer&) = delete;

  bool is_bound() const { return name_ != 0; }

  // A copy of the image at that offset. There is none if the buffer is too short, is mapped but not
  // persistently, or cannot be read in this context.
  std::optional<image::Image> read(const image::Layout& layout, std::size_t offset) const;

 private:
  const Context& context_;
  GLint name_ = 0;
};

}  // namespace glung::gl
