// Old code beside new code, other contexts and other threads.
#include <GL/glux_legacy.h>

#include <future>

#include "legacy/scenes.hpp"
#include "support/catch.hpp"

namespace glung::test {
namespace {

GLint integer_state(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// With the porting API's four attributes. `colour` is an expression of them.
GLuint make_program(Api api, const std::string& colour) {
  const std::string version =
      api == Api::es ? "#version 300 es\nprecision highp float;" : "#version 330 core\n";
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum kind, const std::string& source) {
    const GLuint shader = glCreateShader(kind);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER,
         version +
             "layout(location = 0) in vec4 position; layout(location = 1) in vec3 normal;"
             "layout(location = 2) in vec2 texcoord; layout(location = 3) in vec4 colour;"
             "uniform vec4 tint; out vec4 v; void main() { gl_Position = position; v = " +
             colour + "; }");
  attach(GL_FRAGMENT_SHADER, version + "in vec4 v; out vec4 result; void main() { result = v; }");
  glLinkProgram(program);
  return program;
}

// Binds a vertex array and a buffer, with a triangle that covers the window.
void bind_own_triangle() {
  GLuint vertex_array = 0, buffer = 0;
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  const float corners[] = {-1, -1, 3, -1, -1, 3};
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
}

std::vector<GLint> drivers_state() {
  // While the program has no shader in use, the driver may keep ours.
  std::vector<GLint> state = {integer_state(GL_CURRENT_PROGRAM)};
  for (const GLenum name :
       {GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
        GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING,

        GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
        GL_VIEWPORT, GL_DEPTH_RANGE, GL_CULL_FACE, GL_BLEND, GL_STENCIL_TEST, GL_STENCIL_FUNC,
        GL_COLOR_WRITEMASK, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING}) {
    std::array<GLint, 4> values{};
    DRIVER(glGetIntegerv)(name, values.data());
    state.insert(state.end(), values.begin(), values.end());
  }
  for (GLuint location = 0; location < 16; ++location) {
    for (const GLenum name :
         {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING})
      DRIVER(glGetVertexAttribiv)(location, name, &state.emplace_back());
  }
  return state;
}

}  // namespace

TEST_CASE("the program's own shader gets legacy geometry at locations 0 to 3") {
  const Api api = GENERATE(Api::core, Api::es);
  const Window window(api);
  if (GENERATE(false, true)) window.swap();
  glUseProgram(make_program(api, "vec4(normal.y, texcoord.t, colour.b, 1.0)"));
  glVertexAttrib4f(3, 1, 2, 3, 4);
  const auto set_attributes = [](float value) {
    glNormal3f(0, value, 0);
    glTexCoord2f(0, 2 * value);
    glColor3f(0, 0, 3 * value);
  };
  set_attributes(0.2F);
  SECTION("directly") {
    glRectf(-1, -1, 1, 1);
  }
  SECTION("from a list") {
    glNewList(1, GL_COMPILE);
    set_attributes(0.2F);
    glRectf(-1, -1, 1, 1);
    glEndList();
    set_attributes(0);
    glCallList(1);
  }
  SECTION("from arrays") {
    const float corners[] = {-1, -1, 1, -1, 1, 1, -1, 1};
    glInterleavedArrays(GL_V2F, 0, corners);
    glDrawArrays(GL_QUADS, 0, 4);
  }
  CHECK(pixel_at() == Rgba{51, 102, 153, 255});
  std::array<float, 4> own_value{};
  glGetVertexAttribfv(3, GL_CURRENT_VERTEX_ATTRIB, own_value.data());
  CHECK(own_value == std::array<float, 4>{1, 2, 3, 4});
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the program's objects and bindings are as it left them") {
  const Api api = GENERATE(Api::core, Api::es);
  const Window window(api);
  const GLuint program = make_program(api, "vec4(0.0, 1.0, 0.0, 1.0)");
  bind_own_triangle();
  for (const GLenum target :
       {GL_ELEMENT_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_PIXEL_PACK_BUFFER}) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
  }
  glActiveTexture(GL_TEXTURE15);
  glBindTexture(GL_TEXTURE_2D, 5);
  glPixelStorei(GL_PACK_ROW_LENGTH, 7);
  glEnable(GL_CULL_FACE);
  glDepthRange(0.25, 0.5);
  glUseProgram(GENERATE(false, true) ? program : 0);
  const std::vector<GLint> before = drivers_state();

  glNewList(1, GL_COMPILE_AND_EXECUTE);
  ball();
  glBitmap(8, 8, 0, 0, 0, 0, noise(32).data());
  for (const GLenum format : {GL_LUMINANCE, GL_STENCIL_INDEX})
    glDrawPixels(4, 4, format, GL_UNSIGNED_BYTE, noise(16).data());
  glCopyPixels(0, 0, 4, 4, GL_COLOR);
  glAccum(GL_LOAD, 1);
  glAccum(GL_RETURN, 1);
  glEndList();
  glCallList(1);
  CHECK(drivers_state() == before);

  glUseProgram(program);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  CHECK(pixel_at() == green);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("primitives are gathered only once the end of a frame has been seen") {
  const Window window(GENERATE(Api::core, Api::es));
  paint(red);
  CHECK(drivers_pixel() == red);
  gluxLegacyEndFrame();
  paint(green);
  CHECK(drivers_pixel() == red);
  window.swap();
  CHECK(drivers_pixel() == green);
}

TEST_CASE("no gathered draw is lost or overtaken") {
  const Api api = GENERATE(Api::core, Api::es);
  const Window other(api), window(api);
  const GLuint program = make_program(api, "tint");
  bind_own_triangle();
  gluxLegacyEndFrame();
  paint(red);
  Rgba expected = red;
  SECTION("by a flush") {
    glFlush();
  }
  SECTION("by a change of context") {
    other.make_current();
    CHECK(pixel_at() == unpainted);
    window.make_current();
  }
  SECTION("by a scissor") {
    glScissor(9, 9, 1, 1);
    glEnable(GL_SCISSOR_TEST);
  }
  SECTION("by a matrix") {
    glTranslatef(5, 0, 0);
  }
  SECTION("by a clear") {
    glClear(GL_COLOR_BUFFER_BIT);
    expected = unpainted;
  }
  SECTION("by an image") {
    glWindowPos2i(1, 1);
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, blue.data());
    expected = blue;
  }
  SECTION("by the program's own draws, and its uniforms") {
    glUseProgram(program);
    glRectf(-1, -1, 1, 1);
    glUniform4f(glGetUniformLocation(program, "tint"), 0, 0, 1, 1);
    CHECK(drivers_pixel() == unpainted);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
    expected = blue;
  }
  CHECK(drivers_pixel() == expected);
  CHECK(pixel_at(1, 1) == expected);
}

TEST_CASE("state is each context's own, and objects are shared as the driver's are") {
  const Api api = GENERATE(Api::core, Api::es);
  const Window first(api);
  glBindTexture(GL_TEXTURE_2D, 40);
  glTexImage2D(GL_TEXTURE_2D, 0, 3, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, green.data());
  glNewList(7, GL_COMPILE);
  glBindTexture(GL_TEXTURE_2D, 40);
  glEnable(GL_TEXTURE_2D);
  glRectf(-1, -1, 1, 1);
  glEndList();
  glShadeModel(GL_FLAT);
  glFinish();

  for (const Api others : {api, Api::compatibility}) {
    const Window stranger(others);
    CHECK(integer_state(GL_SHADE_MODEL) == GL_SMOOTH);
    CHECK(!glIsList(7));
    CHECK(!glIsTexture(40));
  }
  const Window second(api, &first);
  CHECK(integer_state(GL_SHADE_MODEL) == GL_SMOOTH);
  glCallList(7);
  CHECK(pixel_at() == green);
  glDeleteLists(7, 1);

  first.make_current();
  CHECK(integer_state(GL_SHADE_MODEL) == GL_FLAT);
  CHECK(!glIsList(7));
}

TEST_CASE("threads draw at once, and share lists", "[threads]") {
  const Window first(Api::core);
  glNewList(1, GL_COMPILE);
  glRectf(-1, -1, 1, 1);
  glEndList();
  glFinish();
  const auto count_wrong_pictures = [&](Rgba colour) {
    const Window window(Api::core, &first);
    int wrong = 0;
    for (int frame = 0; frame < 20; ++frame) {
      const GLuint list = glGenLists(1);
      glNewList(list, GL_COMPILE);
      paint(unpainted);
      glColor4ubv(colour.data());
      glCallList(1);
      glEndList();
      glCallList(list);
      glDeleteLists(list, 1);
      wrong += pixel_at() != colour;
      window.swap();
    }
    return wrong;
  };
  std::vector<std::future<int>> threads;
  for (const Rgba colour : {red, green, blue})
    threads.push_back(std::async(std::launch::async, count_wrong_pictures, colour));
  for (auto& thread : threads) CHECK(thread.get() == 0);
}

TEST_CASE("gluxLegacyGetProcAddress serves old and new commands, and extensions' names") {
  const Window window(GENERATE(Api::compatibility, Api::core, Api::es));
#define LOOK_UP(name) reinterpret_cast<decltype(&(name))>(gluxLegacyGetProcAddress(#name))
  LOOK_UP(glColor3f)(0, 1, 0);
  LOOK_UP(glRecti)(-1, -1, 1, 1);
  CHECK(pixel_at() == green);
  LOOK_UP(glActiveTextureARB)(GL_TEXTURE2);
  CHECK(integer_state(GL_ACTIVE_TEXTURE) == GL_TEXTURE2);
  CHECK(LOOK_UP(glCreateProgram)() != 0);
  CHECK(gluxLegacyGetProcAddress(nullptr) == nullptr);
}

}  // namespace glung::test
