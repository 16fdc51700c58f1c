// Pixels and texels on their way back to the program.
#include "legacy/scenes.hpp"
#include "support/catch.hpp"

namespace glung::test {
namespace {

// read() fills a buffer with bytes, which may each be rounded the other way.
void check_bytes(const std::function<void(GLubyte*)>& read) {
  const auto bytes_on = [&](Api api) {
    const Window window(api);
    std::vector<GLubyte> bytes(512, 77);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    read(bytes.data());
    CHECK(glGetError() == GL_NO_ERROR);
    return bytes;
  };
  const std::vector<GLubyte> expected = bytes_on(Api::compatibility);
  for (const Api api : {Api::core, Api::es}) {
    const std::vector<GLubyte> actual = bytes_on(api);
    CAPTURE(name_of(api), expected, actual);
    CHECK(std::ranges::equal(expected, actual, [](int a, int b) { return std::abs(a - b) <= 1; }));
  }
}

}  // namespace

TEST_CASE("glReadPixels gives each format") {
  const GLenum format = GENERATE(GL_RGB, GL_BGRA, GL_ALPHA, GL_GREEN, GL_LUMINANCE_ALPHA);
  CAPTURE(format);
  check_bytes([&](GLubyte* out) {
    glClearColor(0.1F, 0.2F, 0.4F, 0.7F);
    glClear(GL_COLOR_BUFFER_BIT);
    if (format == GL_BGRA) glPixelTransferf(GL_BLUE_SCALE, 2);
    glReadPixels(1, 2, 5, 3, format, GL_UNSIGNED_BYTE, out);
  });
}

TEST_CASE("glReadPixels gives depths and stencil values") {
  const GLenum format = GENERATE(GL_DEPTH_COMPONENT, GL_STENCIL_INDEX);
  CAPTURE(format);
  check_bytes([&](GLubyte* out) {
    glClearDepth(0.4);
    glClearStencil(9);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glReadPixels(1, 2, 5, 3, format, GL_UNSIGNED_BYTE, out);
  });
}

TEST_CASE("glGetTexImage reads the texture that has no name") {
  check_bytes([](GLubyte* out) {
    use_texture(0);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, out);
  });
}

TEST_CASE("renderbuffers take formats without sizes") {
  check_bytes([](GLubyte* out) {
    std::array<GLuint, 3> names{};
    glGenFramebuffers(1, &names[0]);
    glBindFramebuffer(GL_FRAMEBUFFER, names[0]);
    glGenRenderbuffers(2, &names[1]);
    const GLenum formats[][2] = {{GL_RGBA, GL_COLOR_ATTACHMENT0},
                                 {GL_DEPTH_COMPONENT, GL_DEPTH_ATTACHMENT}};
    for (int i = 0; i < 2; ++i) {
      glBindRenderbuffer(GL_RENDERBUFFER, names[i + 1]);
      glRenderbufferStorage(GL_RENDERBUFFER, formats[i][0], 4, 4);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, formats[i][1], GL_RENDERBUFFER, names[i + 1]);
    }
    paint(green);
    glReadPixels(0, 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, out);
  });
}

TEST_CASE("glGetTexImage gives each legacy format") {
  const GLint internal = GENERATE(GL_RGB, GL_ALPHA, GL_LUMINANCE_ALPHA, GL_INTENSITY);
  CAPTURE(internal);
  check_bytes([&](GLubyte* out) {
    use_texture(1, internal);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, out);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, out + 256);
  });
}

}  // namespace glung::test
