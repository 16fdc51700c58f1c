// GL's pixel storage modes. Only those that the context has are touched, so no GL error is raised.
#pragma once

#include "gl/context.hpp"
#include "image/layout.hpp"

namespace glung::gl {

// The modes for slices are read only if there are three dimensions.
image::PixelStore unpack_store(const Version& version, int dimensions);

enum class Direction { unpack, pack };

// Only the modes that bear on this flat image, since queries are much of the cost of scaling a tiny
// one. With no context they are GL's defaults.
image::PixelStore store_for(const Version& version, Direction direction, const image::Pixel& pixel,
                            int height);

// Has GL unpack tightly packed images, for as long as it lives.
class TightUnpacking {
 public:
  explicit TightUnpacking(const image::PixelStore& current);
  ~TightUnpacking();
  TightUnpacking(const TightUnpacking&) = delete;
  TightUnpacking& operator=(const TightUnpacking&) = delete;

 private:
  const image::PixelStore& callers_;
};

}  // namespace glung::gl
