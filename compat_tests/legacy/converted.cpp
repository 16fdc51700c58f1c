// A program that asks for GL 2.1, as glu-run serves it. These need GLUX_LEGACY_CONTEXT.
#include <algorithm>

#include "legacy/window.hpp"
#include "support/catch.hpp"

namespace glung::test {
namespace {

GLuint compiled(GLenum kind, const char* text) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  return shader;
}

// In the manner of Qt's: no version, and precisions that are defined away.
void use_old_shaders() {
  const GLuint program = glCreateProgram();
  glAttachShader(program, compiled(GL_VERTEX_SHADER, R"(
    attribute vec4 place, colour;  // once gl_Vertex and gl_Color
    varying vec4 v;
    void main() { gl_Position = place; v = colour; /* not gl_FrontColor */ })"));
  glAttachShader(program, compiled(GL_FRAGMENT_SHADER, R"(
    #extension GL_ARB_fragment_coord_conventions : enable
    #define highp
    varying highp vec4 v;
    void main() { gl_FragColor = v; })"));
  glBindAttribLocation(program, 0, "place");
  glBindAttribLocation(program, 1, "colour");
  glLinkProgram(program);
  glUseProgram(program);
}

}  // namespace

TEST_CASE("a context is of the kind and the version that were asked for", "[.converted]") {
  const Window window(Api::converted);
  CHECK(std::string(reinterpret_cast<const char*>(glGetString(GL_VERSION))).starts_with("2.1 "));
  EGLint kind = 0;
  eglQueryContext(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_CONTEXT_CLIENT_TYPE, &kind);
  CHECK(kind == EGL_OPENGL_API);
}

TEST_CASE("old shaders draw quads and triangles from the program's memory", "[.converted]") {
  const Window window(Api::converted);
  use_old_shaders();
  const float corners[] = {9, 9, -1, -1, 1, -1, 1, 1, -1, 1};
  std::vector<Rgba> colours(5, red);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
  glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, colours.data());
  for (const GLuint location : {0, 1}) glEnableVertexAttribArray(location);
  const GLenum mode = GENERATE(GL_TRIANGLE_FAN, GL_QUADS, GL_POLYGON);
  const auto is_all = [](Rgba colour) {
    return read_window() == Pixels(Window::side * Window::side, colour);
  };
  glDrawArrays(mode, 1, 4);
  CHECK(is_all(red));

  std::ranges::fill(colours, green);
  glDrawElements(mode, 4, GL_UNSIGNED_BYTE, std::array<GLubyte, 4>{4, 3, 2, 1}.data());
  CHECK(is_all(green));

  // A buffer takes the place of an array in memory.
  glBindBuffer(GL_ARRAY_BUFFER, 40);
  glBufferData(GL_ARRAY_BUFFER, 5 * sizeof(Rgba), Pixels(5, blue).data(), GL_STATIC_DRAW);
  glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
  colours = Pixels();
  glDrawArrays(mode, 1, 4);
  CHECK(is_all(blue));
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a shader may name the compatibility profile", "[.converted]") {
  const Window window(Api::converted);
  const GLuint shader = compiled(
      GL_VERTEX_SHADER, "#version 150 compatibility\nin vec4 p; void main() { gl_Position = p; }");
  GLint is_compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  CHECK(is_compiled == GL_TRUE);
}

TEST_CASE("a shader that reads the fixed pipeline's state does not compile", "[.converted]") {
  const Window window(Api::converted);
  const GLuint shader =
      compiled(GL_VERTEX_SHADER, "void main() { gl_Position = gl_Vertex * 2.0; }");
  CHECK(glGetError() == GL_INVALID_OPERATION);
  GLint is_compiled = GL_TRUE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  CHECK(is_compiled == GL_FALSE);
}

}  // namespace glung::test
