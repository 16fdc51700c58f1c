// What ES has and WebGL lacks or forbids. Prints a line for each wrong pixel, and then a count.
#define GL_GLEXT_PROTOTYPES
#include <GL/glux.h>
#include <emscripten/html5.h>

#include <array>
#include <cstdio>
#include <cstring>

namespace {

using Rgba = std::array<GLubyte, 4>;
constexpr std::array<float, 8> corners = {-1, -1, 1, -1, 1, 1, -1, 1};
int passed = 0;

void expect(const char* what, Rgba wanted) {
  Rgba pixel{};
  glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  const GLenum error = glGetError();
  pixel == wanted&& error == GL_NO_ERROR
      ? ++passed
      : std::printf("%s: %d %d %d %d, error %#x\n", what, pixel[0], pixel[1], pixel[2], pixel[3],
                    error);
  glClear(GL_COLOR_BUFFER_BIT);
}

void texture_formats() {
  glEnable(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  const auto draw = [](GLint format) {
    constexpr Rgba texel = {50, 100, 150, 200};
    gluBuild2DMipmaps(GL_TEXTURE_2D, format, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel.data());
    glRectf(-1, -1, 1, 1);
  };
  draw(GL_LUMINANCE), expect("luminance", {50, 50, 50, 255});
  draw(GL_LUMINANCE_ALPHA), expect("luminance and alpha", {50, 50, 50, 200});
  draw(GL_INTENSITY), expect("intensity", {50, 50, 50, 50});
  draw(GL_ALPHA), expect("alpha", {255, 255, 255, 200});
  draw(GL_RGB), expect("RGB", {50, 100, 150, 255});
  glDisable(GL_TEXTURE_2D);
}

void mapped_buffers() {
  constexpr std::array<GLushort, 4> indices = {0, 1, 2, 3};
  std::array<GLuint, 2> names{};
  glGenBuffers(2, names.data());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[0]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, names[1]);
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, nullptr, GL_STATIC_DRAW);
  std::memcpy(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), corners.data(), sizeof corners);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glColor3f(0, 1, 0);
  glDrawElements(GL_QUADS, 4, GL_UNSIGNED_SHORT, nullptr);
  expect("quads from buffers", {0, 255, 0, 255});
  glDisableClientState(GL_VERTEX_ARRAY);
}

void lists_and_images() {
  glNewList(1, GL_COMPILE);
  glColor3f(1, 0, 0);
  gluSphere(gluNewQuadric(), 0.9, 8, 8);
  glEndList();
  glCallList(1);
  expect("a list", {255, 0, 0, 255});

  glWindowPos2i(8, 8);
  glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, Rgba{1, 2, 3}.data());
  expect("an image", {1, 2, 3, 255});
}

}  // namespace

int main() {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.antialias = false;
  emscripten_set_canvas_element_size("#canvas", 16, 16);
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &wanted));
  texture_formats();
  mapped_buffers();
  lists_and_images();
  std::printf("%d passed\n", passed);
}
