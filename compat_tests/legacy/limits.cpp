// What happens at the limits: of memory, of the stacks, and of the library's scope.
#include <GL/glux_legacy.h>
#include <unistd.h>

#include <cstdio>

#include "legacy/scenes.hpp"
#include "support/allocation.hpp"

namespace glung::test {
namespace {

std::string standard_error_of(const std::function<void()>& work) {
  std::FILE* const file = std::tmpfile();
  const int outer = dup(STDERR_FILENO);
  dup2(fileno(file), STDERR_FILENO);
  work();
  dup2(outer, STDERR_FILENO);
  close(outer);
  std::string text(4096, '\0');
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

void use_much_of_the_library() {
  use_texture(1, GL_LUMINANCE, GL_LUMINANCE);
  glNewList(1, GL_COMPILE_AND_EXECUTE);
  square();
  glBitmap(2, 1, 0, 0, 0, 0, red.data());
  glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, red.data());
  glDrawPixels(1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, red.data());
  glEndList();
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glCallList(1);
  const float corners[] = {0, 0, 1, 0, 1, 1};
  glInterleavedArrays(GL_V2F, 0, corners);
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, std::array<GLubyte, 3>{2, 1, 0}.data());
  glPushAttrib(GL_CURRENT_BIT);
  glPopAttrib();
  glFlush();
}

}  // namespace

TEST_CASE("a failed allocation is GL_OUT_OF_MEMORY, and leaves a context that draws") {
  const Window window(Api::core);
  window.swap();
  const auto allocate = [] { glGetFloatv(GL_FOG_START, std::array<float, 1>().data()); };
  for (long failing = 0;; ++failing) {
    INFO("failing allocation " << failing);
    bool has_failed = false;
    {
      const AllocationWatch watch(failing, reinterpret_cast<void*>(gluxLegacyEndFrame), allocate);
      use_much_of_the_library();
      has_failed = watch.has_failed();
    }
    REQUIRE(glGetError() == (has_failed ? GL_OUT_OF_MEMORY : GL_NO_ERROR));

    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_TEXTURE_2D);
    glClear(GL_COLOR_BUFFER_BIT);
    glColor4ubv(green.data());
    glRectf(-0.5F, -0.5F, 0.5F, 0.5F);
    REQUIRE(pixel_at() == green);
    REQUIRE(pixel_at(1, 1) == unpainted);
    REQUIRE(glGetError() == GL_NO_ERROR);
    if (has_failed) continue;
    REQUIRE(failing > 50);
    break;
  }
}

TEST_CASE("a refused target leaves a texture's name free") {
  const Window window(GENERATE(Api::core, Api::es));
  glBindTexture(GL_FOG, 2);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glBindTexture(GL_TEXTURE_2D, 2);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("lists nest 64 deep, and no deeper") {
  const Window window(GENERATE(Api::compatibility, Api::core, Api::es));
  glNewList(1, GL_COMPILE);
  glTranslatef(1, 0, 0);
  glCallList(1);
  glEndList();
  glCallList(1);
  std::array<float, 16> matrix{};
  glGetFloatv(GL_MODELVIEW_MATRIX, matrix.data());
  CHECK(matrix[12] == 64);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("each stack overflows at its limit") {
  const Window window(GENERATE(Api::compatibility, Api::core, Api::es));
  const auto room = [](const std::function<void()>& push) {
    int count = 0;
    for (push(); count < 1000 && glGetError() != GL_STACK_OVERFLOW; push()) ++count;
    return count;
  };
  CHECK(room(glPushMatrix) == 31);
  CHECK(room([] { glPushAttrib(GL_ALL_ATTRIB_BITS); }) == 16);
  CHECK(room([] { glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS); }) == 16);
  std::array<GLuint, 8> hits{};
  glSelectBuffer(hits.size(), hits.data());
  glRenderMode(GL_SELECT);
  CHECK(room([] { glPushName(1); }) == 64);
}

// Mesa has eight units, and order 30.
TEST_CASE("there are four units, and evaluators of order 24") {
  const Window window(GENERATE(Api::core, Api::es));
  GLint units = 0, order = 0;
  glGetIntegerv(GL_MAX_TEXTURE_UNITS, &units);
  glGetIntegerv(GL_MAX_EVAL_ORDER, &order);
  CHECK(units == 4);
  CHECK(order == 24);
  const std::array<float, 75> points{};
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 24, points.data());
  CHECK(glGetError() == GL_NO_ERROR);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 25, points.data());
  CHECK(glGetError() == GL_INVALID_VALUE);
  glClientActiveTexture(GL_TEXTURE4);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("what is out of scope raises an error, is named once, and is not advertised") {
  const Window window(Api::core);
  const auto check = [](const std::string& name, const std::function<void()>& use) {
    INFO(name);
    CHECK(standard_error_of(use).find(name) != std::string::npos);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    CHECK(standard_error_of(use).empty());
    CHECK(glGetError() == GL_INVALID_OPERATION);
  };
  check("glIndexi", [] { glIndexi(1); });
  check("imaging", [] { glEnable(GL_HISTOGRAM); });
  check("glMinmax", [] { glMinmax(GL_MINMAX, GL_RGB, GL_FALSE); });
  check("assembly", [] { glEnable(GL_FRAGMENT_PROGRAM_ARB); });
  check("shader", [] {
    const char* const text = "void main() { gl_Position = ftransform(); }";
    glShaderSource(glCreateShader(GL_VERTEX_SHADER), 1, &text, nullptr);
  });

  const std::string extensions = reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS));
  CHECK(extensions.find("GL_ARB_multitexture ") != std::string::npos);
  for (const char* name : {"GL_ARB_imaging ", "GL_ARB_vertex_program ", "GL_ARB_fragment_program "})
    CHECK(extensions.find(name) == std::string::npos);
}

}  // namespace glung::test
