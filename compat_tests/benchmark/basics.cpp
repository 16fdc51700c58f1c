// Projection, cameras, quadrics and strings.
#include <array>

#include "benchmark/race.hpp"
#include "tools/harness/random.hpp"

namespace glung::bench {
namespace {

using benchmark::State;
using harness::Library;

struct View {
  std::array<double, 16> modelview, projection;
  std::array<int, 4> viewport = {0, 0, 1920, 1080};
  std::array<double, 3> point;
};

// Calls project(view, x, y, z outputs) on changing points, under one view or a new one each time.
template <class Project>
void race_projection(const std::string& name, double goal, bool moving, Project project) {
  race("projection/" + name, goal, [=](State& state, const Library& glu) {
    harness::Random random(1);
    std::array<View, 64> views;
    for (View& view : views) {
      for (double& entry : view.modelview) entry = random.real(-2, 2);
      for (double& entry : view.projection) entry = random.real(-2, 2);
      for (double& coordinate : view.point) coordinate = random.real(0, 1);
      if (!moving) view = {views[0].modelview, views[0].projection, view.viewport, view.point};
    }
    std::array<double, 4> out{};
    std::size_t next = 0;
    for ([[maybe_unused]] auto _ : state) project(glu, views[next++ % views.size()], out.data());
  });
}

void add_projections() {
  const auto with = [](auto Library::*call) {
    return [call](const Library& glu, const View& v, double* out) {
      (glu.*call)(v.point[0], v.point[1], v.point[2], v.modelview.data(), v.projection.data(),
                  v.viewport.data(), out, out + 1, out + 2);
    };
  };
  const auto unproject4 = [](const Library& glu, const View& v, double* out) {
    glu.gluUnProject4(v.point[0], v.point[1], v.point[2], 1, v.modelview.data(),
                      v.projection.data(), v.viewport.data(), 0, 1, out, out + 1, out + 2, out + 3);
  };
  race_projection("gluProject", 1.8, true, with(&Library::gluProject));
  race_projection("gluUnProject, same matrices", 4, false, with(&Library::gluUnProject));
  race_projection("gluUnProject, new matrices", 1.5, true, with(&Library::gluUnProject));
  race_projection("gluUnProject4, same matrices", 4, false, unproject4);
  race_projection("gluUnProject4, new matrices", 1.5, true, unproject4);
}

template <class Call>
void race_call(const std::string& name, Call call) {
  race(name, 1, [=](State& state, const Library& glu) {
    for ([[maybe_unused]] auto _ : state) call(glu);
  });
}

template <class Call>
void race_camera(const std::string& name, Call call) {
  race_call("cameras/" + name, [=](const Library& glu) {
    call(glu);
    glLoadIdentity();
  });
}

void add_cameras() {
  race_camera("gluPerspective", [](const Library& glu) { glu.gluPerspective(55, 1.6, 0.1, 90); });
  race_camera("gluLookAt", [](const Library& glu) { glu.gluLookAt(3, 4, 5, 0, 1, 0, 0, 1, 0); });
  race_camera("gluOrtho2D", [](const Library& glu) { glu.gluOrtho2D(0, 640, 0, 480); });
  race_camera("gluPickMatrix", [](const Library& glu) {
    std::array<int, 4> viewport = {0, 0, 640, 480};
    glu.gluPickMatrix(100, 200, 5, 5, viewport.data());
  });
}

// Nothing is rasterised, so that the time is GLU's and that of the driver's front end.
template <class Draw>
void race_quadric(const std::string& name, Draw draw) {
  for (const int size : {8, 64}) {
    const char* const grid = size == 8 ? ", 8x8" : ", 64x64, textured";
    race("quadrics/" + name + grid, 1, [=](State& state, const Library& glu) {
      GLUquadric* quadric = glu.gluNewQuadric();
      glu.gluQuadricTexture(quadric, size > 8 ? GL_TRUE : GL_FALSE);
      glEnable(GL_RASTERIZER_DISCARD);
      for ([[maybe_unused]] auto _ : state) draw(glu, quadric, size);
      glDisable(GL_RASTERIZER_DISCARD);
      glu.gluDeleteQuadric(quadric);
    });
  }
}

void add_quadrics() {
  race_quadric("gluSphere", [](auto& glu, auto* q, int n) { glu.gluSphere(q, 1, n, n); });
  race_quadric("gluCylinder", [](auto& glu, auto* q, int n) { glu.gluCylinder(q, 1, 2, 3, n, n); });
  race_quadric("gluDisk", [](auto& glu, auto* q, int n) { glu.gluDisk(q, 0, 1, n, n); });
  race_quadric("gluPartialDisk",
               [](auto& glu, auto* q, int n) { glu.gluPartialDisk(q, 1, 2, n, n, 9, 99); });
  race_call("quadrics/create, set up and delete", [](const Library& glu) {
    GLUquadric* quadric = glu.gluNewQuadric();
    glu.gluQuadricCallback(quadric, GLU_ERROR, nullptr);
    glu.gluQuadricDrawStyle(quadric, GLU_LINE);
    glu.gluQuadricNormals(quadric, GLU_FLAT);
    glu.gluQuadricOrientation(quadric, GLU_INSIDE);
    glu.gluQuadricTexture(quadric, GL_TRUE);
    glu.gluDeleteQuadric(quadric);
  });
}

void add_strings() {
  race_call("strings/gluErrorString", [](const Library& glu) {
    for (const GLenum code : {GL_NO_ERROR, GL_OUT_OF_MEMORY, GLU_TESS_ERROR6, GLU_INVALID_VALUE}) {
      glu.gluErrorString(code);
    }
  });
  race_call("strings/gluGetString", [](const Library& glu) { glu.gluGetString(GLU_VERSION); });
  race_call("strings/gluCheckExtension", [list = glGetString(GL_EXTENSIONS)](const Library& glu) {
    glu.gluCheckExtension(reinterpret_cast<const GLubyte*>("GL_ARB_texture_swizzle"), list);
  });
}

const Area basics([] {
  add_projections();
  add_cameras();
  add_quadrics();
  add_strings();
});

}  // namespace
}  // namespace glung::bench
