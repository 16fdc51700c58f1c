// The porting API.
#include <glm/glm.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <functional>
#include <thread>
#include <vector>

#include "benchmark/race.hpp"
#include "glux/shared.hpp"
#include "tools/cases/tessellation_shapes.hpp"
#include "tools/harness/random.hpp"

namespace glung::bench {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

void add_points() {
  struct Scene {
    explicit Scene(int count) : in(3 * count), out(in.size()) {
      harness::Random random(1);
      for (double& coordinate : in) coordinate = random.real(0, 1);
      SHARED(gluxMatLookAtd)(modelview.data(), 3, 4, 5, 0, 1, 0, 0, 1, 0);
      SHARED(gluxMatPerspectived)(projection.data(), 55, 1.6, 0.1, 90, GLUX_DEPTH_GL);
    }
    std::array<double, 16> modelview{}, projection{};
    std::array<int, 4> viewport = {0, 0, 1920, 1080};
    std::vector<double> in, out;
  };
  const auto add = [](const std::string& name, double goal, int count, auto single, auto array) {
    race(
        "porting/" + name + ", " + std::to_string(count) + " points", goal,
        [=](State& state) {
          Scene s(count);
          for ([[maybe_unused]] auto _ : state) {
            for (std::size_t i = 0; i < s.in.size(); i += 3) {
              single(s.in[i], s.in[i + 1], s.in[i + 2], s.modelview.data(), s.projection.data(),
                     s.viewport.data(), &s.out[i], &s.out[i + 1], &s.out[i + 2]);
            }
          }
        },
        [=](State& state) {
          Scene s(count);
          for ([[maybe_unused]] auto _ : state) {
            array(s.out.data(), s.in.data(), count, s.modelview.data(), s.projection.data(),
                  s.viewport.data());
          }
        });
  };
  for (const int count : {100, 100'000}) {
    add("gluxProjectPoints", 6, count, test::mesa().gluProject, SHARED(gluxProjectPoints));
    add("gluxUnProjectPoints", 15, count, test::mesa().gluUnProject, SHARED(gluxUnProjectPoints));
  }
}

// The stack that a port to GLM writes for itself.
struct GlmStack {
  std::vector<glm::mat4> modelview = {glm::mat4(1)};
  glm::mat4 projection = glm::mat4(1);

  void push() { modelview.push_back(modelview.back()); }
  void pop() { modelview.pop_back(); }
  void translate(glm::vec3 by) { modelview.back() = glm::translate(modelview.back(), by); }
  void scale(glm::vec3 by) { modelview.back() = glm::scale(modelview.back(), by); }
  void multiply(const glm::mat4& by) { modelview.back() *= by; }
  void rotate(float degrees, glm::vec3 axis) {
    modelview.back() = glm::rotate(modelview.back(), glm::radians(degrees), axis);
  }
  void camera(float fovy, glm::vec3 eye) {
    projection = glm::perspective(glm::radians(fovy), 1.6F, 0.1F, 90.0F);
    modelview.back() = glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));
  }
  void get_product(glm::mat4& m) const { m = projection * modelview.back(); }
  void get_normal(glm::mat3& m) const { m = glm::inverseTranspose(glm::mat3(modelview.back())); }
};

// The same, where the compiler cannot see into it, as in a source file or library of its own.
struct CalledGlmStack {
  template <auto operation, class... Args>
  static void run(GlmStack& stack, Args... args) {
    (stack.*operation)(args...);
  }
  template <auto operation, class... Args>
  void call(Args... args) {
    auto* function = &run<operation, Args...>;
    DoNotOptimize(function);
    function(inner, args...);
  }

  void push() { call<&GlmStack::push>(); }
  void pop() { call<&GlmStack::pop>(); }
  void translate(glm::vec3 by) { call<&GlmStack::translate>(by); }
  void scale(glm::vec3 by) { call<&GlmStack::scale>(by); }
  void multiply(const glm::mat4& by) { call<&GlmStack::multiply>(std::cref(by)); }
  void rotate(float degrees, glm::vec3 axis) { call<&GlmStack::rotate>(degrees, axis); }
  void camera(float fovy, glm::vec3 eye) { call<&GlmStack::camera>(fovy, eye); }
  void get_product(glm::mat4& m) { call<&GlmStack::get_product>(std::ref(m)); }
  void get_normal(glm::mat3& m) { call<&GlmStack::get_normal>(std::ref(m)); }

  GlmStack inner;
};

struct GluxStack {
#define BIND(name) decltype(&::name) name = SHARED(name)  // NOLINT(bugprone-macro-parentheses)
  BIND(gluxPushMatrix);
  BIND(gluxPopMatrix);
  BIND(gluxTranslatef);
  BIND(gluxScalef);
  BIND(gluxMultMatrixf);
  BIND(gluxRotatef);
  BIND(gluxMatrixMode);
  BIND(gluxLoadIdentity);
  BIND(gluPerspective);
  BIND(gluLookAt);
  BIND(gluxGetModelViewProjectionMatrix);
  BIND(gluxGetNormalMatrix);
  test::SharedContext context;

  void push() const {
    gluxPushMatrix();
  }
  void pop() const {
    gluxPopMatrix();
  }
  void translate(glm::vec3 by) const {
    gluxTranslatef(by.x, by.y, by.z);
  }
  void scale(glm::vec3 by) const {
    gluxScalef(by.x, by.y, by.z);
  }
  void multiply(const glm::mat4& by) const {
    gluxMultMatrixf(&by[0][0]);
  }
  void rotate(float degrees, glm::vec3 axis) const {
    gluxRotatef(degrees, axis.x, axis.y, axis.z);
  }
  void camera(float fovy, glm::vec3 eye) const {
    gluxMatrixMode(GL_PROJECTION);
    gluxLoadIdentity();
    gluPerspective(fovy, 1.6, 0.1, 90);
    gluxMatrixMode(GL_MODELVIEW);
    gluxLoadIdentity();
    gluLookAt(eye.x, eye.y, eye.z, 0, 0, 0, 0, 1, 0);
  }
  void get_product(glm::mat4& m) const {
    gluxGetModelViewProjectionMatrix(&m[0][0]);
  }
  void get_normal(glm::mat3& m) const {
    gluxGetNormalMatrix(&m[0][0]);
  }
};

struct Object {
  glm::vec3 place, axis;
  float angle;
  glm::mat4 pose;
};

// Times work(stack, object) between a push and a pop, with the matrix that a shader then needs.
template <class Work>
void race_stack(const std::string& name, Work work) {
  const auto run = [work]<class Stack>(State& state, Stack&& stack) {
    harness::Random random(2);
    const auto number = [&] { return static_cast<float>(random.real(0.5, 2)); };
    std::array<Object, 64> objects;
    for (Object& o : objects) {
      o = {{number(), number(), number()},
           {number(), number(), number()},
           80 * number(),
           glm::mat4(number())};
    }
    stack.camera(55, objects[0].place);
    glm::mat4 product;
    std::size_t next = 0;
    for ([[maybe_unused]] auto _ : state) {
      stack.push();
      work(stack, objects[next++ % objects.size()]);
      stack.get_product(product);
      DoNotOptimize(product);
      stack.pop();
    }
  };
  const Body ours = [=](State& state) { run(state, GluxStack()); };
  race(
      "porting/stack against inlined GLM, " + name, 1,
      [=](State& state) { run(state, GlmStack()); }, ours);
  race(
      "porting/stack against called GLM, " + name, 1,
      [=](State& state) { run(state, CalledGlmStack()); }, ours);
}

void add_stack() {
  race_stack("translate", [](auto& stack, const Object& o) { stack.translate(o.place); });
  race_stack("multiply", [](auto& stack, const Object& o) { stack.multiply(o.pose); });
  race_stack("rotate", [](auto& stack, const Object& o) { stack.rotate(o.angle, o.axis); });
  race_stack("camera", [](auto& stack, const Object& o) { stack.camera(o.angle, o.place); });
  race_stack("a lit object", [](auto& stack, const Object& o) {
    stack.translate(o.place);
    stack.rotate(o.angle, {0, 1, 0});
    stack.rotate(-o.angle, {1, 0, 0});
    stack.scale(o.axis);
    glm::mat3 normal;
    stack.get_normal(normal);
    DoNotOptimize(normal);
  });
}

// Without the driver, the loop runs on a thread that has no GL context, where GL's calls return at
// once. With it, nothing is rasterised.
void race_sphere(int size, bool with_driver) {
  const auto run = [=](State& state, const harness::Library& glu, GLUXcontext* context) {
    GLUquadric* const quadric = glu.gluNewQuadric();
    glEnable(GL_RASTERIZER_DISCARD);
    glu.gluSphere(quadric, 1, size, size);
    const auto loop = [&] {
      SHARED(gluxMakeCurrent)(context);
      for ([[maybe_unused]] auto _ : state) glu.gluSphere(quadric, 1, size, size);
    };
    with_driver ? loop() : std::thread(loop).join();
    glDisable(GL_RASTERIZER_DISCARD);
    glu.gluDeleteQuadric(quadric);
  };
  const std::string grid = std::to_string(size) + "x" + std::to_string(size);
  race(
      "porting/repeated sphere, " + grid +
          (with_driver ? ", with the driver" : ", outside the driver"),
      with_driver ? 1 : 10, [=](State& state) { run(state, test::mesa(), nullptr); },
      [=](State& state) { run(state, test::ours(), test::SharedContext().context); });
}

// Our own callbacks, doing no more than gather the indices, against the one call.
void race_triangulation(const std::string& name, const cases::Contours& contours) {
  std::vector<double> points;
  std::vector<GLuint> sizes;
  for (const cases::Contour& contour : contours) {
    for (const cases::Position& p : contour) points.insert(points.end(), p.begin(), p.end());
    sizes.push_back(static_cast<GLuint>(contour.size()));
  }
  const auto callbacks = [=](State& state) mutable {
    const harness::Library& glu = test::ours();
    const auto vertex = +[](void* data, std::vector<void*>* list) { list->push_back(data); };
    const auto combine = +[](double*, void** from, float*, void** made) { *made = from[0]; };
    GLUtesselator* const tess = glu.gluNewTess();
    glu.gluTessCallback(tess, GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(vertex));
    glu.gluTessCallback(tess, GLU_TESS_COMBINE, reinterpret_cast<_GLUfuncptr>(combine));
    std::vector<void*> gathered;
    for ([[maybe_unused]] auto _ : state) {
      gathered.clear();
      double* point = points.data();
      glu.gluTessBeginPolygon(tess, &gathered);
      for (const GLuint size : sizes) {
        glu.gluTessBeginContour(tess);
        for (GLuint i = 0; i < size; ++i, point += 3) glu.gluTessVertex(tess, point, point);
        glu.gluTessEndContour(tess);
      }
      glu.gluTessEndPolygon(tess);
    }
    glu.gluDeleteTess(tess);
  };
  race("porting/gluxTriangulate against our callbacks, " + name, 1, callbacks, [=](State& state) {
    const auto triangulate = SHARED(gluxTriangulate);
    GLUXtriangulation* const result = SHARED(gluxNewTriangulation)();
    for ([[maybe_unused]] auto _ : state) {
      triangulate(result, points.data(), 3, sizes.data(), sizes.size(), GLU_TESS_WINDING_ODD,
                  nullptr);
    }
    SHARED(gluxDeleteTriangulation)(result);
  });
}

void add_triangulations() {
  harness::Random random(3);
  race_triangulation("triangle", {cases::ring(0, 0, 1, 3)});
  race_triangulation("convex, 90 points", {cases::ring(0, 0, 1, 90)});
  race_triangulation("star, 12 points", {cases::star(random, 12, 0.2)});
  race_triangulation("star, 10,000 points", {cases::star(random, 10'000, 0.5)});
  race_triangulation("400 holes", cases::sieve(20));
  race_triangulation("scribble, 100 points", {cases::scribble(random, 100)});
}

const Area porting([] {
  add_points();
  add_stack();
  add_triangulations();
  for (const int size : {8, 20, 64}) {
    for (const bool with_driver : {false, true}) race_sphere(size, with_driver);
  }
});

}  // namespace
}  // namespace glung::bench
