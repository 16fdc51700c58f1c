// The raster position, bitmaps, images and the accumulation buffer.
#include "legacy/scenes.hpp"
#include "support/catch.hpp"

namespace glung::test {

TEST_CASE("bitmaps") {
  check_scene([] {
    use_perspective();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    in_cells(9, [](int i) {
      glPixelStorei(GL_UNPACK_LSB_FIRST, i % 2);
      glPixelStorei(GL_UNPACK_ROW_LENGTH, 8 * (i % 3 + 2));
      glPixelStorei(GL_UNPACK_SKIP_PIXELS, i % 4);
      glColor3f(1, static_cast<float>(i) / 8, 0);
      glRasterPos2f(i == 4 ? -50 : -0.8F, -0.5F);
      glColor3f(0, 0, 1);
      for (int letter = 0; letter < 2; ++letter)
        glBitmap(11, 13, 1.5F, 2, 12.25F, 1, noise(60 + letter).data());
    });
  });
}

TEST_CASE("images of each format and type") {
  check_scene([] {
    constexpr std::array formats = {GL_RGBA,  GL_BGR, GL_LUMINANCE, GL_LUMINANCE_ALPHA,
                                    GL_ALPHA, GL_BLUE};
    constexpr std::array types = {GL_UNSIGNED_BYTE, GL_BYTE,         GL_UNSIGNED_SHORT,
                                  GL_SHORT,         GL_UNSIGNED_INT, GL_INT};
    for (int i = 0; i < 36; ++i) {
      glWindowPos2i(i % 6 * 16, i / 6 * 16);
      glPixelStorei(GL_UNPACK_SKIP_ROWS, i % 2);
      glDrawPixels(13, 14, formats[i % 6], types[i / 6], noise(4096).data());
    }
  });
}

TEST_CASE("images that recur, and that change in place") {
  check_scene([] {
    std::vector<GLubyte> bytes = noise(1024);
    for (int i = 0; i < 36; ++i) {
      if (i % 3 == 2) std::ranges::reverse(bytes);
      glPixelTransferf(GL_RED_SCALE, i % 7 == 1 ? 0 : 1);
      glWindowPos2i(i % 6 * 16, i / 6 * 16);
      glDrawPixels(i % 5 == 1 ? 8 : 16, i % 5 == 2 ? 8 : 16, i % 4 == 1 ? GL_BGRA : GL_RGBA,
                   GL_UNSIGNED_BYTE, bytes.data());
    }
  });
}

TEST_CASE("zoom, and the pixel transfer") {
  check_scene([] {
    const std::vector<GLubyte> bytes = noise(1024);
    glPixelZoom(3, -2);
    glPixelTransferf(GL_RED_SCALE, 0.5F);
    glPixelTransferf(GL_GREEN_BIAS, 0.3F);
    glWindowPos2i(-5, 40);
    glDrawPixels(16, 16, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    use_texture(1);
    glTranslatef(1, 1, 0);
    square();
  });
}

// Mesa leaves out GL_INDEX_OFFSET here.
TEST_CASE("images of indices, through the pixel maps") {
  check_scene([] {
    for (GLenum map = GL_PIXEL_MAP_I_TO_R; map <= GL_PIXEL_MAP_I_TO_A; ++map)
      glPixelMapfv(map, 4, Floats(0.2F, static_cast<float>(map % 2), 0.7F));
    glDrawPixels(32, 32, GL_COLOR_INDEX, GL_UNSIGNED_BYTE, noise(1024).data());
  });
}

TEST_CASE("images of depths and stencil values") {
  check_scene([] {
    glEnable(GL_DEPTH_TEST);
    glWindowPos2i(10, 10);
    glDrawPixels(32, 32, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, noise(2048).data());
    glWindowPos2i(50, 50);
    glDrawPixels(32, 32, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, noise(1024).data());
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_GREATER, 128, 255);
    square();
  });
}

TEST_CASE("copied pixels") {
  check_scene([] {
    glEnable(GL_DEPTH_TEST);
    in_cells(2, [](int) { square(); });
    glWindowPos2i(4, 50);
    glCopyPixels(10, 10, 60, 20, GL_COLOR);
    glWindowPos2i(4, 72);
    glCopyPixels(10, 10, 60, 20, GL_DEPTH);
    glPixelZoom(-2, 1);
    glWindowPos2i(90, 20);
    glCopyPixels(0, 0, 20, 20, GL_COLOR);
  });
}

TEST_CASE("logic operations, which take the place of blending") {
  check_scene([] {
    glColor4ub(0x35, 0xCA, 0x5C, 0xA3);
    glRectf(-1, -1, 1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_COLOR_LOGIC_OP);
    in_cells(16, [](int i) {
      glLogicOp(GL_CLEAR + i);
      glColor4ub(0x53, 0x9C, 0xA6, 0x6A);
      glRectf(-0.9F, -0.9F, 0.9F, 0.9F);
    });
    glLogicOp(GL_XOR);
    glDrawPixels(16, 16, GL_RGBA, GL_UNSIGNED_BYTE, noise(1024).data());
    glDisable(GL_COLOR_LOGIC_OP);
    glRectf(0, 0, 1, 1);
  });
}

// EGL's windows have no accumulation buffer, so here the specification is the oracle.
TEST_CASE("the accumulation buffer") {
  const Window window(GENERATE(Api::core, Api::es));
  if (GENERATE(false, true)) window.swap();
  glNewList(1, GL_COMPILE_AND_EXECUTE);
  glClearAccum(0, 0, 0.2F, 0);
  glClear(GL_ACCUM_BUFFER_BIT);
  paint(red);
  glAccum(GL_ACCUM, 0.8F);
  paint(green);
  glAccum(GL_ACCUM, 0.4F);
  glAccum(GL_MULT, 0.5F);
  glAccum(GL_ADD, 0.1F);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 10, 10);
  glAccum(GL_LOAD, 0.5F);
  glDisable(GL_SCISSOR_TEST);
  glAccum(GL_RETURN, 2);
  glEndList();
  for (int round = 0; round < 2; ++round) {
    CHECK(pixel_at() == Rgba{255, 153, 102, 255});
    CHECK(pixel_at(9, 9) == green);
    glClear(GL_COLOR_BUFFER_BIT);
    glCallList(1);
  }
  CHECK(glGetError() == GL_NO_ERROR);
}

}  // namespace glung::test
