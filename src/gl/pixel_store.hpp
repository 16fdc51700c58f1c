// GL's pixel storage modes. Only those that the context has are touched, so no GL error is raised.
#pragma once

#include "gl/context.hpp"
#include "image/pixels/layout.hpp"

namespace glung::gl {

// Queries are much of the cost of a tiny image, so these two read only the modes that bear on it.

// For a builder's source, and for the levels that it uploads.
image::PixelStore unpack_store(const Version& version, const image::Pixel& pixel, int dimensions);

enum class Direction { unpack, pack };

// For one of gluScaleImage's images. With no context the modes are GL's defaults.
image::PixelStore store_for(const Version& version, Direction direction, const image::Pixel& pixel,
                            int height);

// GL's unpack modes, which are the caller's again at the end.
class Unpacking {
 public:
  explicit Unpacking(const image::PixelStore& callers) : callers_(callers) {}
  ~Unpacking();
  Unpacking(const Unpacking&) = delete;
  Unpacking& operator=(const Unpacking&) = delete;

  void make_tight();

 private:
  const image::PixelStore& callers_;
  bool is_tight_ = false;
};

}  // namespace glung::gl
