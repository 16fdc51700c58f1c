// A scene for each feature, to be drawn by the driver and by the library.
#pragma once

#include <functional>
#include <initializer_list>

#include "legacy/window.hpp"

namespace glung::test {

// Draws the scene directly and from a list, with and without gathering, on core and on ES, and
// compares each picture with the driver's. `prepare` runs once on each context, outside any list.
void check_scene(
    const std::function<void()>& draw, const std::function<void()>& prepare = [] {});

// Calls draw(i) in each of so many parts of the window, where -1 to 1 spans the part.
void in_cells(int count, const std::function<void(int)>& draw);

// For the calls that take an array.
struct Floats {
  Floats(float x, float y = 0, float z = 0, float w = 1) : values{x, y, z, w} {}
  operator const float*() const { return values.data(); }

  std::array<float, 4> values;
};

// With four translucent colours, and coordinates for every unit from `low` to `high`. All lie in
// a plane, since it is open along which diagonal a quad is split, and Mesa uses both.
void square(float low = 0, float high = 1);
// With normals and texture coordinates.
void ball();
void use_perspective();
// Bytes with no pattern.
std::vector<GLubyte> noise(std::size_t count);
// Binds a name that was never generated to 4 x 4 texels, and enables it.
void use_texture(GLuint name, GLint internal = GL_RGBA, GLenum format = GL_RGBA);

}  // namespace glung::test
