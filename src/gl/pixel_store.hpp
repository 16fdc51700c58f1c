// GL's pixel storage modes. Only those that the context has are touched, so no GL error is raised.
#pragma once

#include "gl/context.hpp"
#include "image/layout.hpp"

namespace glung::gl {

// The modes for slices are read only if there are three dimensions.
image::PixelStore unpack_store(const Context& context, int dimensions);
image::PixelStore pack_store(const Context& context);

// Has GL unpack tightly packed images, for as long as it lives.
class TightUnpacking {
 public:
  explicit TightUnpacking(const image::PixelStore& current);
  ~TightUnpacking();
  TightUnpacking(const TightUnpacking&) = delete;
  TightUnpacking& operator=(const TightUnpacking&) = delete;

 private:
  image::PixelStore callers_;
};

}  // namespace glung::gl
