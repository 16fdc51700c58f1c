#pragma once

#include <optional>
#include <utility>

#include "gl/api.hpp"
#include "matrix/transform.hpp"

#include <GL/glux.h>

namespace glung::glux {

// Nothing if the flags are unknown.
inline std::optional<matrix::DepthRange> depth_range(GLbitfield flags) {
  if (flags > (GLUX_DEPTH_ZERO_TO_ONE | GLUX_DEPTH_REVERSED)) return std::nullopt;
  matrix::DepthRange range;
  if ((flags & GLUX_DEPTH_ZERO_TO_ONE) != 0) range.at_near = 0;
  if ((flags & GLUX_DEPTH_REVERSED) != 0) std::swap(range.at_near, range.at_far);
  return range;
}

}  // namespace glung::glux
