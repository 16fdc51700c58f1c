// How GL joins the vertices between glBegin and glEnd.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/harness/opengl.hpp"

namespace glung::cases {

// Adds each point, line and polygon, with its corners in their order round it.
template <class Corner>
void add_primitive(std::vector<std::vector<Corner>>& faces, std::int64_t mode,
                   const std::vector<Corner>& v) {
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (mode == GL_POINTS) faces.push_back({v[i]});
    if (mode == GL_LINE_LOOP) faces.push_back({v[i], v[(i + 1) % v.size()]});
    if (i < 1) continue;
    if (mode == GL_LINE_STRIP || (mode == GL_LINES && i % 2 == 1))
      faces.push_back({v[i - 1], v[i]});
    if (i < 2) continue;
    // The last corner is the one whose normal counts in flat shading.
    if (mode == GL_TRIANGLE_FAN) faces.push_back({v[0], v[i - 1], v[i]});
    if (mode == GL_POLYGON) faces.push_back({v[i - 1], v[i], v[0]});
    if (mode == GL_TRIANGLES && i % 3 == 2) faces.push_back({v[i - 2], v[i - 1], v[i]});
    if (mode == GL_TRIANGLE_STRIP) faces.push_back({v[i - 2 + i % 2], v[i - 1 - i % 2], v[i]});
    if (mode == GL_QUAD_STRIP && i % 2 == 1) faces.push_back({v[i - 1], v[i - 3], v[i - 2], v[i]});
    if (mode == GL_QUADS && i % 4 == 3) faces.push_back({v[i - 3], v[i - 2], v[i - 1], v[i]});
  }
}

}  // namespace glung::cases
