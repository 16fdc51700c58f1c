// GL's pixel storage modes. Only those that the context has are touched, so no GL error is raised.
#pragma once

#include "gl/context.hpp"
#include "image/pixels/layout.hpp"

namespace glung::gl {

enum class Direction { unpack, pack };

// The modes for an image of that many dimensions. One that the context lacks has GL's default.
image::PixelStore pixel_store(const Version& version, Direction direction, int dimensions);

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
