// A program to record. Its argument picks what it does. It prints some of the results that it gets.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <numeric>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "tools/harness/opengl.hpp"

namespace {

template <class Function>
_GLUfuncptr callback(Function function) {
  return reinterpret_cast<_GLUfuncptr>(+function);
}

void make_context() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, nullptr));
}

constexpr std::array<double, 16> identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
std::array<GLint, 4> viewport = {0, 0, 640, 480};

double project(double x) {
  double y = 0, z = 0;
  gluProject(x, 0.2, 0.3, identity.data(), identity.data(), viewport.data(), &x, &y, &z);
  return x;
}

void use_matrices() {
  gluPerspective(60, 1.5, 1, 100);
  gluLookAt(1, 2, 3, 0, 0, 0, 0, 1, 0);
  gluPickMatrix(10, 20, 4, 4, viewport.data());
  glMatrixMode(GL_PROJECTION);
  glScalef(2, 3, 4);
  gluOrtho2D(0, 640, 0, 480);

  std::printf("projections %.17g\n", project(0.1));
  double x = 0, y = 0, z = 0, w = 0;
  gluUnProject(1, 2, 0.5, identity.data(), identity.data(), viewport.data(), &x, &y, &z);
  gluUnProject4(1, 2, 0.5, 1, identity.data(), identity.data(), viewport.data(), 0, 1, &x, &y, &z,
                &w);
}

void use_quadrics() {
  GLUquadric* const quadric = gluNewQuadric();
  gluQuadricCallback(quadric, GLU_ERROR, nullptr);
  gluQuadricDrawStyle(quadric, GLU_LINE);
  gluQuadricDrawStyle(quadric, GL_LINE);  // refused
  gluQuadricNormals(quadric, GLU_NONE);
  gluQuadricOrientation(quadric, GLU_INSIDE);
  gluQuadricTexture(quadric, GL_TRUE);
  for (int frame = 0; frame < 100; ++frame) gluSphere(quadric, 1.5, 8, 6);
  gluCylinder(quadric, 1, 0.5, 2, 8, 2);
  gluDisk(quadric, 0.5, 1, 8, 2);
  gluPartialDisk(quadric, 0.5, 1, 8, 2, 10, 100);
  gluDeleteQuadric(quadric);
}

void use_images() {
  // The last row lacks its padding, and ends where memory does.
  const std::size_t page = getpagesize(), size = 3 * 8 + 6;
  auto* const end = static_cast<GLubyte*>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) +
                    page;
  mprotect(end, page, PROT_NONE);
  std::iota(end - page, end, GLubyte{0});
  std::array<GLubyte, 8> small{};
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
  gluScaleImage(GL_LUMINANCE, 4, 4, GL_UNSIGNED_BYTE, end - size, 2, 2, GL_UNSIGNED_BYTE,
                small.data());
  std::printf("images %d\n", small[0]);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);

  const GLubyte* const in = end - page;
  constexpr GLenum format = GL_RGBA, type = GL_UNSIGNED_BYTE;
  gluBuild1DMipmaps(GL_TEXTURE_1D, format, 8, format, type, in);
  gluBuild2DMipmaps(GL_TEXTURE_2D, format, 25, 16, format, type, in);
  gluBuild3DMipmaps(GL_TEXTURE_3D, format, 4, 4, 4, format, type, in);
  gluBuild1DMipmapLevels(GL_TEXTURE_1D, format, 8, format, type, 0, 1, 2, in);
  gluBuild2DMipmapLevels(GL_TEXTURE_2D, format, 8, 4, format, type, 0, 1, 2, in);
  gluBuild3DMipmapLevels(GL_TEXTURE_3D, format, 4, 4, 4, format, type, 0, 1, 2, in);
}

double bow_tie[4][3] = {{0, 0, 0}, {3, 2.1, 0}, {3.2, 0.1, 0}, {0.3, 2.9, 0}};

GLUtesselator* new_tessellator() {
  GLUtesselator* const tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, callback([](GLenum) {}));
  gluTessCallback(tess, GLU_TESS_VERTEX, callback([](void*) {}));
  gluTessCallback(tess, GLU_TESS_END, callback([] {}));
  gluTessCallback(tess, GLU_TESS_COMBINE, callback([](double* at, void**, float*, void** made) {
                    std::printf("tessellations %.17g\n", at[0]);
                    *made = bow_tie;
                  }));
  return tess;
}

void tessellate(GLUtesselator* tess) {
  gluTessBeginPolygon(tess, nullptr);
  gluTessBeginContour(tess);
  for (double* corner : bow_tie) gluTessVertex(tess, corner, corner);
  gluTessEndContour(tess);
  gluTessEndPolygon(tess);
}

void use_tessellator() {
  GLUtesselator* const tess = new_tessellator();
  gluTessProperty(tess, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
  gluTessNormal(tess, 0, 0, -1);
  gluTessNormal(tess, 0, 0, 1);
  tessellate(tess);
  double rule = 0;
  gluGetTessProperty(tess, GLU_TESS_WINDING_RULE, &rule);
  gluBeginPolygon(tess);
  gluNextContour(tess, GLU_EXTERIOR);
  for (const int i : {0, 2, 1}) gluTessVertex(tess, bow_tie[i], bow_tie[i]);
  gluEndPolygon(tess);
  gluDeleteTess(tess);
}

// One tessellator's outline goes to another, from callbacks that end in tail calls.
void chain_tessellators() {
  static GLUtesselator* const second = new_tessellator();
  GLUtesselator* const first = new_tessellator();
  gluTessProperty(first, GLU_TESS_BOUNDARY_ONLY, GL_TRUE);
  gluTessCallback(first, GLU_TESS_BEGIN, callback([](GLenum) { gluTessBeginContour(second); }));
  gluTessCallback(first, GLU_TESS_VERTEX,
                  callback([](double* at) { gluTessVertex(second, at, at); }));
  gluTessCallback(first, GLU_TESS_END, callback([] { gluTessEndContour(second); }));
  gluTessBeginPolygon(second, nullptr);
  tessellate(first);
  gluTessEndPolygon(second);
}

void use_nurbs() {
  float knots[] = {0, 0, 0, 1, 1, 1}, line[] = {0, 0, 1, 1};
  float points[] = {0.25, 0, 0, 0, 1, 1, 0, 2, 0, 1, 0, 1, 1, 1,
                    2,    1, 2, 1, 2, 0, 0, 2, 1, 1, 2, 2, 0};
  float trim[] = {0.1F, 0.1F, 0.9F, 0.1F, 0.5F, 0.9F, 0.1F, 0.1F};
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  glViewport(0, 0, 300, 200);
  glLoadIdentity();
  gluBeginSurface(nurbs);
  gluNurbsSurface(nurbs, 6, knots, 6, knots, 9, 3, points, 3, 3, GL_MAP2_VERTEX_3);
  gluBeginTrim(nurbs);
  gluPwlCurve(nurbs, 4, trim, 2, GLU_MAP1_TRIM_2);
  gluEndTrim(nurbs);
  gluEndSurface(nurbs);

  std::array<float, 16> matrix{};
  glGetFloatv(GL_PROJECTION_MATRIX, matrix.data());
  gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  gluLoadSamplingMatrices(nurbs, matrix.data(), matrix.data(), viewport.data());
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsCallbackDataEXT(nurbs, nullptr);
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, callback([](GLenum) {}));
  gluNurbsCallback(nurbs, GLU_NURBS_END, callback([] {}));
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX,
                   callback([](float* at) { std::printf("nurbs %.9g\n", at[0]); }));
  gluBeginCurve(nurbs);
  gluNurbsCurve(nurbs, 4, line, 3, points, 2, GL_MAP1_VERTEX_3);
  gluEndCurve(nurbs);
  gluNurbsCallbackData(nurbs, nullptr);
  gluGetNurbsProperty(nurbs, GLU_U_STEP, matrix.data());
  gluDeleteNurbsRenderer(nurbs);
}

// Each object draws twice.
void reuse_objects() {
  make_context();
  GLUquadric* const quadric = gluNewQuadric();
  for (const double radius : {1, 2}) gluSphere(quadric, radius, 8, 6);
  GLUtesselator* const tess = new_tessellator();
  for (int frame = 0; frame < 2; ++frame) tessellate(tess);

  float knots[] = {0, 0, 1, 1}, ends[] = {0, 0, 0, 1, 1, 0};
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, callback([](GLenum) {}));
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, callback([](float*) {}));
  gluNurbsCallback(nurbs, GLU_NURBS_END, callback([] {}));
  glViewport(0, 0, 900, 700);
  for (int frame = 0; frame < 2; ++frame) {
    gluBeginCurve(nurbs);
    gluNurbsCurve(nurbs, 4, knots, 3, ends, 2, GL_MAP1_VERTEX_3);
    gluEndCurve(nurbs);
    // The second curve is sampled for the view that the first one has left behind.
    gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  }
}

// Mesa samples these curves wrongly, because their maps have different knots.
void repeat_corrected_curve() {
  make_context();
  float knots[] = {0, 0, 0.3F, 0.6F, 1, 1}, ends[] = {0, 0, 1, 1};
  float points[] = {0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0};
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_U_STEP, 10);
  for (const int method : {GLU_DOMAIN_DISTANCE, GLU_DOMAIN_DISTANCE, GLU_PATH_LENGTH}) {
    gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, static_cast<float>(method));
    gluBeginCurve(nurbs);
    gluNurbsCurve(nurbs, 4, ends, 2, ends, 2, GL_MAP1_TEXTURE_COORD_2);
    gluNurbsCurve(nurbs, 6, knots, 3, points, 2, GL_MAP1_VERTEX_3);
    gluEndCurve(nurbs);
  }
}

void combine_nothing(bool exits_on_error) {
  GLUtesselator* const tess = new_tessellator();
  gluTessCallback(tess, GLU_TESS_COMBINE, callback([](double*, void**, float*, void**) {}));
  if (exits_on_error) gluTessCallback(tess, GLU_TESS_ERROR, callback([](GLenum) { _exit(3); }));
  tessellate(tess);
}

void build_oversized_texture() {
  make_context();
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  const std::vector<GLubyte> line(2 * limit);
  gluBuild1DMipmaps(GL_TEXTURE_1D, 1, 2 * limit, GL_LUMINANCE, GL_UNSIGNED_BYTE, line.data());
  std::printf("GL_MAX_TEXTURE_SIZE = %d", limit);
}

// Mesa spoils the last row, since only the width is resized.
void build_photograph(int width, int height) {
  make_context();
  std::vector<GLubyte> pixels(std::size_t{4} * width * height);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<GLubyte>(i * i >> 20);
  gluBuild2DMipmaps(GL_TEXTURE_2D, 4, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

void use_everything() {
  make_context();
  gluErrorString(GLU_INVALID_ENUM);
  gluCheckExtension(gluGetString(GLU_VERSION), gluGetString(GLU_EXTENSIONS));
  use_matrices();
  use_quadrics();
  use_images();
  use_tessellator();
  use_nurbs();
}

void use_threads_and_processes() {
  std::vector<std::thread> threads(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads[thread] = std::thread([thread] {
      GLUtesselator* const tess = new_tessellator();
      for (int i = 0; i < 50; ++i) {
        project(100 * thread + i);
        gluTessNormal(tess, 0, 0, 1 + 100 * thread + i);
        tessellate(tess);
      }
      gluDeleteTess(tess);
    });
  }
  if (fork() == 0) _exit(project(-1) != 0);
  for (std::thread& thread : threads) thread.join();
  wait(nullptr);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "everything") use_everything();
  if (mode == "threads") use_threads_and_processes();
  if (mode == "chain") chain_tessellators();
  if (mode == "reuse") reuse_objects();
  if (mode == "corrected") repeat_corrected_curve();
  if (mode == "null" || mode == "exit") combine_nothing(mode == "exit");
  if (mode == "oversized") build_oversized_texture();
  if (mode == "photograph") build_photograph(std::stoi(argv[2]), std::stoi(argv[3]));
  if (mode == "crash" || mode == "wait") {
    project(1);
    project(2);
    gluTessBeginPolygon(gluNewTess(), nullptr);
    std::puts("ready");
    std::fflush(stdout);
    if (mode == "wait") pause();
    gluSphere(nullptr, 1, 8, 8);
  }
}
