// The porting API's matrix stack, against GLM and against GL's own.
#include <glm/glm.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <functional>
#include <vector>

#include "benchmark/race.hpp"
#include "glux/shared.hpp"
#include "tools/harness/random.hpp"

namespace glung::bench {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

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
  SHARED_MEMBER(gluxPushMatrix);
  SHARED_MEMBER(gluxPopMatrix);
  SHARED_MEMBER(gluxTranslatef);
  SHARED_MEMBER(gluxScalef);
  SHARED_MEMBER(gluxMultMatrixf);
  SHARED_MEMBER(gluxRotatef);
  SHARED_MEMBER(gluxMatrixMode);
  SHARED_MEMBER(gluxLoadIdentity);
  SHARED_MEMBER(gluPerspective);
  SHARED_MEMBER(gluLookAt);
  SHARED_MEMBER(gluxGetModelViewProjectionMatrix);
  SHARED_MEMBER(gluxGetNormalMatrix);
  test::SharedContext context;

  void push() const { gluxPushMatrix(); }
  void pop() const { gluxPopMatrix(); }
  void translate(glm::vec3 by) const { gluxTranslatef(by.x, by.y, by.z); }
  void scale(glm::vec3 by) const { gluxScalef(by.x, by.y, by.z); }
  void multiply(const glm::mat4& by) const { gluxMultMatrixf(&by[0][0]); }
  void rotate(float degrees, glm::vec3 axis) const { gluxRotatef(degrees, axis.x, axis.y, axis.z); }
  void camera(float fovy, glm::vec3 eye) const {
    gluxMatrixMode(GL_PROJECTION);
    gluxLoadIdentity();
    gluPerspective(fovy, 1.6, 0.1, 90);
    gluxMatrixMode(GL_MODELVIEW);
    gluxLoadIdentity();
    gluLookAt(eye.x, eye.y, eye.z, 0, 0, 0, 0, 1, 0);
  }
  void get_product(glm::mat4& m) const { gluxGetModelViewProjectionMatrix(&m[0][0]); }
  void get_normal(glm::mat3& m) const { gluxGetNormalMatrix(&m[0][0]); }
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
      "porting stack/against inlined GLM, " + name, 1,
      [=](State& state) { run(state, GlmStack()); }, ours);
  race(
      "porting stack/against called GLM, " + name, 1,
      [=](State& state) { run(state, CalledGlmStack()); }, ours);
}

void add_scenes() {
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

// Times a call of GL's against its twin, each between its own stack's push and pop.
template <class... Parameters, class... Args>
void race_twin(const std::string& name, void (*original)(Parameters...), Args... args) {
  const auto twin = reinterpret_cast<decltype(original)>(test::shared_address(name.c_str()));
  race("porting twins/" + name, 1, looped([=] {
         glPushMatrix();
         original(args...);
         glPopMatrix();
       }),
       [=](State& state) {
         const GluxStack stack;
         for ([[maybe_unused]] auto _ : state) {
           stack.push();
           twin(args...);
           stack.pop();
         }
       });
}

void add_twins() {
  static const glm::mat4 pose = glm::rotate(glm::mat4(1), 1.0F, glm::vec3(1, 2, 3));
  static const glm::dmat4 precise_pose = pose;
  static std::array<float, 16> floats;
  static std::array<double, 16> doubles;
#define RACE_TWIN(name, ...) race_twin("glux" #name, gl##name, __VA_ARGS__)
  RACE_TWIN(MatrixMode, GL_MODELVIEW);
  race_twin("gluxLoadIdentity", glLoadIdentity);
  RACE_TWIN(LoadMatrixf, &pose[0][0]);
  RACE_TWIN(LoadMatrixd, &precise_pose[0][0]);
  RACE_TWIN(LoadTransposeMatrixf, &pose[0][0]);
  RACE_TWIN(LoadTransposeMatrixd, &precise_pose[0][0]);
  RACE_TWIN(MultMatrixf, &pose[0][0]);
  RACE_TWIN(MultMatrixd, &precise_pose[0][0]);
  RACE_TWIN(MultTransposeMatrixf, &pose[0][0]);
  RACE_TWIN(MultTransposeMatrixd, &precise_pose[0][0]);
  RACE_TWIN(Translatef, 1.0F, 2.0F, 3.0F);
  RACE_TWIN(Translated, 1, 2, 3);
  RACE_TWIN(Rotatef, 70.0F, 1.0F, 2.0F, 3.0F);
  RACE_TWIN(Rotated, 70, 0, 1, 0);
  RACE_TWIN(Scalef, 1.0F, 2.0F, 3.0F);
  RACE_TWIN(Scaled, 1, 2, 3);
  RACE_TWIN(Frustum, -1, 2, -3, 4, 5, 60);
  RACE_TWIN(Ortho, -1, 2, -3, 4, 5, 60);
  RACE_TWIN(GetFloatv, GL_MODELVIEW_MATRIX, floats.data());
  RACE_TWIN(GetDoublev, GL_PROJECTION_MATRIX, doubles.data());
}

// Calls that have no rival, or none that does as much.
void add_contexts() {
  const auto with_context = [](auto call) {
    return [call](State& state) {
      const test::SharedContext shared;
      for ([[maybe_unused]] auto _ : state) call(shared.context);
    };
  };
  time_alone("porting set-up/gluxCreateContext and gluxDestroyContext",
             looped([create = SHARED(gluxCreateContext), destroy = SHARED(gluxDestroyContext)] {
               destroy(create());
             }));
  time_alone("porting set-up/gluxMakeCurrent", with_context(SHARED(gluxMakeCurrent)));
  time_alone("porting set-up/gluxGetError",
             with_context([call = SHARED(gluxGetError)](auto*) { call(); }));
  time_alone("porting set-up/gluxAttribLocations",
             with_context([call = SHARED(gluxAttribLocations)](auto*) { call(0, 2, -1, 1); }));
  time_alone("porting set-up/gluxCacheLimit",
             with_context([call = SHARED(gluxCacheLimit)](auto*) { call(1 << 20); }));
}

const Area stacks([] {
  add_scenes();
  add_twins();
  add_contexts();
});

}  // namespace
}  // namespace glung::bench
