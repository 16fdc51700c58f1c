#pragma once

#include <cstddef>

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

  // Not if the buffer is too short for an image at that offset, or is mapped.
  static bool can_read(const image::Layout& layout, std::size_t offset);

  // Copies the image at that offset, in the same layout. False if GL refuses.
  bool read(const image::Target& copy, std::size_t offset) const;

 private:
  Profile profile_;
  GLint name_ = 0;
};

}  // namespace glung::gl
