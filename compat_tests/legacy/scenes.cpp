#include "legacy/scenes.hpp"

#include <cmath>

#include "support/catch.hpp"
#include "tools/harness/random.hpp"

namespace glung::test {
namespace {

constexpr std::array ways = {"directly", "from a list", "gathered", "gathered, from a list"};

std::vector<Pixels> draw_each_way(Api api, const std::function<void()>& draw,
                                  const std::function<void()>& prepare) {
  const Window window(api);
  prepare();
  std::vector<Pixels> pictures;
  for (std::size_t way = 0; way < ways.size(); ++way) {
    INFO(name_of(api) << ", " << ways[way]);
    if (way == 2) window.swap();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    constexpr GLuint list = 1000;
    if (way % 2 == 1) glNewList(list, GL_COMPILE);
    draw();
    if (way % 2 == 1) glEndList();
    glPopClientAttrib();
    if (way % 2 == 1) glCallList(list);
    glPopAttrib();
    for (const GLenum mode : {GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW}) {
      glMatrixMode(mode);
      glLoadIdentity();
    }
    pictures.push_back(read_window());
    CHECK(glGetError() == GL_NO_ERROR);
  }
  return pictures;
}

}  // namespace

void check_scene(const std::function<void()>& draw, const std::function<void()>& prepare) {
  const std::vector<Pixels> expected = draw_each_way(Api::compatibility, draw, prepare);
  for (const Api api : {Api::core, Api::es}) {
    const std::vector<Pixels> actual = draw_each_way(api, draw, prepare);
    for (std::size_t way = 0; way < ways.size(); ++way) {
      const Difference difference(expected[way], actual[way]);
      INFO(name_of(api) << ", " << ways[way] << ": " << difference.wrong << " wrong of "
                        << difference.drawn);
      CHECK(difference.drawn > 200);
      CHECK(difference.is_match());
      if (difference.is_match()) continue;
      save_pictures(Catch::getResultCapture().getCurrentTestName() + ", " + name_of(api),
                    expected[way], actual[way]);
    }
  }
}

void in_cells(int count, const std::function<void(int)>& draw) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double half = 1.0 / columns;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    glPushMatrix();
    glTranslated((2 * (i % columns) + 1) * half - 1, (2 * row + 1) * half - 1, 0);
    glScaled(half, half, half);
    draw(i);
    glPopMatrix();
  }
}

void square(float low, float high) {
  glBegin(GL_QUADS);
  for (int i = 0; i < 4; ++i) {
    const bool is_right = i == 1 || i == 2, is_top = i > 1;
    glColor4f(is_right ? 1 : 0.3F, is_top ? 1 : 0.4F, is_right ? 0.2F : 0.9F, is_top ? 0.9F : 0.4F);
    for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE4; ++unit)
      glMultiTexCoord3f(unit, is_right ? high : low, is_top ? high : low, is_top ? 0.9F : 0.2F);
    glVertex2f(is_right ? 0.93F : -0.91F, is_top ? 0.92F : -0.94F);
  }
  glEnd();
}

void ball() {
  constexpr int steps = 12;
  for (int row = 0; row < steps; ++row) {
    glBegin(GL_QUAD_STRIP);
    for (int i = 0; i < 2 * steps + 2; ++i) {
      const int column = i / 2;
      const double s = 1.0 * column / steps, t = 1.0 * (row + 1 - i % 2) / steps;
      const double radius = std::sin(M_PI * t), y = -std::cos(M_PI * t);
      const double x = radius * std::sin(2 * M_PI * s), z = radius * std::cos(2 * M_PI * s);
      glTexCoord2d(s, t);
      glNormal3d(x, y, z);
      glVertex3d(0.9 * x, 0.9 * y, 0.9 * z);
    }
    glEnd();
  }
}

void use_perspective() {
  glMatrixMode(GL_PROJECTION);
  glFrustum(-0.4, 0.4, -0.4, 0.4, 1, 10);
  glMatrixMode(GL_MODELVIEW);
  glTranslatef(0, 0, -3);
  glRotatef(20, 1, 0.5F, 0);
  glEnable(GL_DEPTH_TEST);
}

std::vector<GLubyte> noise(std::size_t count) {
  harness::Random random(count);
  std::vector<GLubyte> bytes(count);
  for (GLubyte& byte : bytes) byte = static_cast<GLubyte>(random.bits());
  return bytes;
}

void use_texture(GLuint name, GLint internal, GLenum format) {
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, internal, 4, 4, 0, format, GL_UNSIGNED_BYTE,
               noise(64 + name).data());
  glEnable(GL_TEXTURE_2D);
}

}  // namespace glung::test
