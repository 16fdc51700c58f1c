// Renderer mode with our own evaluator: when it is used, and that the caller cannot tell.
#include <array>
#include <cstdlib>
#include <functional>

#include "nurbs/outcome.hpp"
#include "tools/harness/context.hpp"

namespace {

// A mock of a driver whose evaluators go no further than GL promises.
thread_local bool mocks_order_8 = false;

}  // namespace

extern "C" void glGetIntegerv(GLenum name, GLint* values) {
  static const auto real =
      reinterpret_cast<decltype(&glGetIntegerv)>(glung::harness::Spy::real_address(__func__));
  real(name, values);
  if (name == GL_MAX_EVAL_ORDER && mocks_order_8) *values = 8;
}

namespace glung::test {
namespace {

Coordinates weighted(Vec2d at) {
  const auto [x, y, z, unused] = wavy(at);
  const double w = 1 + at.x * at.y;
  return {x * w, y * w, z * w, w};
}

Coordinates tints(Vec2d at) {
  return {at.x, at.y, 1 - at.x * at.y, 1 - at.y / 4};
}

Steps map_of(unsigned type, const NetFunction& point, int order = 4) {
  if (type < GL_MAP2_COLOR_4) return {curve(type, clamped(order, order + 2), point)};
  return {surface(type, clamped(order, order + 2), clamped(3, 4), point)};
}

// A near light, a perspective and a texture, so that each value of a vertex shows.
void set_stage() {
  glMatrixMode(GL_PROJECTION);
  glFrustum(-0.3, 0.3, -0.3, 0.3, 1, 4);
  glMatrixMode(GL_MODELVIEW);
  glTranslatef(-0.51F, -0.43F, -2);
  glRotatef(-31, 1, 0.2F, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, std::array{0.2F, 0.3F, 1.0F, 1.0F}.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_FLOAT,
               std::array{1.0F, 0.5F, 0.7F, 0.9F}.data());
  for (const GLenum part :
       {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_TEXTURE_2D, GL_DEPTH_TEST})
    glEnable(part);
}

using Values = std::vector<std::array<float, 4>>;

Values current_values() {
  Values values;
  for (const GLenum name : {GL_CURRENT_COLOR, GL_CURRENT_NORMAL, GL_CURRENT_TEXTURE_COORDS})
    glGetFloatv(name, values.emplace_back().data());
  glGetMaterialfv(GL_FRONT, GL_DIFFUSE, values.emplace_back().data());
  return values;
}

Values state_of_evaluators() {
  Values values{{static_cast<float>(glGetError())}};
  for (const GLenum name : {GL_MAP1_GRID_DOMAIN, GL_MAP2_GRID_DOMAIN, GL_MAP2_VERTEX_3,
                            GL_POLYGON_MODE, GL_ATTRIB_STACK_DEPTH, GL_ARRAY_BUFFER_BINDING})
    glGetFloatv(name, values.emplace_back().data());
  for (const GLenum map : {GL_MAP1_VERTEX_4, GL_MAP2_VERTEX_3, GL_MAP2_VERTEX_4, GL_MAP2_COLOR_4})
    glGetMapfv(map, GL_DOMAIN, values.emplace_back().data());
  return values;
}

struct Frame {
  Frame(const Steps& shape, const harness::Library& glu, bool by_list = false) {
    // What an earlier frame left must not pass for this one's.
    glMap2f(GL_MAP2_VERTEX_3, 7, 8, 3, 1, 7, 8, 3, 1, std::array{0.0F, 0.0F, 0.0F}.data());
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glColor3f(0.9F, 0.8F, 0.7F);
    glNormal3f(0, 0.6F, 0.8F);
    glTexCoord2f(0.3F, 0.2F);
    const Values before = current_values();
    if (by_list) glNewList(9, GL_COMPILE_AND_EXECUTE);
    harness::Trace trace;
    {
      const harness::Spy spy(trace);
      GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
      for (const Step& step : Steps{property(GLU_SAMPLING_TOLERANCE, 11)} + shape)
        Nurbs::take(step, glu, nurbs);
      glu.gluDeleteNurbsRenderer(nurbs);
    }
    if (by_list) glEndList();
    has_vertices = std::ranges::count(trace, "glVertex4f", &harness::Event::name) > 0;
    has_maps = std::ranges::any_of(
        trace, [](const harness::Event& event) { return event.name.starts_with("glMap"); });
    keeps_current_values = current_values() == before;
    state = state_of_evaluators();
    pixels = harness::read_picture().pixels;
  }

  // Rounding may change a colour by one step.
  [[nodiscard]] bool looks_like(const Frame& other) const {
    return std::ranges::count(pixels, 0) < std::ssize(pixels) - 100 &&
           std::ranges::equal(pixels, other.pixels,
                              [](int a, int b) { return std::abs(a - b) <= 1; });
  }

  bool has_vertices, has_maps, keeps_current_values;
  Values state;
  harness::Bytes pixels;
};

}  // namespace

TEST_CASE("Drawn NURBS look as by GL's evaluators, and leave the same state") {
  const Steps plain = map_of(GL_MAP2_VERTEX_3, wavy);
  const Steps full = map_of(GL_MAP2_VERTEX_4, weighted) + map_of(GL_MAP2_COLOR_4, tints) +
                     map_of(GL_MAP2_NORMAL, tints) + map_of(GL_MAP2_TEXTURE_COORD_2, flat);
  const Steps trims = unit_square() + polygon_trim(ring({0.45, 0.5}, 0.3, -9));
  const auto cone = [](Vec2d at) { return wavy({at.x * at.y, at.y}); };
  const auto pole = [&](Vec2d at) { return at.y == 0 ? Coordinates{} : cone(at); };
  const auto as_it_is = [] {};
  const auto auto_normal = [] { glEnable(GL_AUTO_NORMAL); };
  const auto flat_shading = [] {
    glEnable(GL_AUTO_NORMAL);
    glShadeModel(GL_FLAT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
  };
  const auto stipple = [] {
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(1, 0x3f3f);
  };
  const auto arrays = [] {
    glBindBuffer(GL_ARRAY_BUFFER, 5);
    glInterleavedArrays(GL_T2F_C4F_N3F_V3F, 0, nullptr);
  };
  const auto own_map = [] {
    glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 4, 1,
            std::array<float, 8>{1, 0, 0, 1, 0, 1, 0, 1}.data());
    glEnable(GL_MAP2_COLOR_4);
  };
  const auto shown_as = [&](float mode) {
    return Steps{property(GLU_DISPLAY_MODE, mode)} + as_surface(full);
  };
  struct Scene {
    Steps shape;
    std::function<void()> prepare;
    bool has_vertices = true, has_mesa_triangles = true;
  };
  const std::vector<Scene> scenes{
      {as_surface(plain), as_it_is},
      {as_surface(plain), auto_normal},
      {as_surface(plain), flat_shading},
      {as_surface(plain + map_of(GL_MAP2_TEXTURE_COORD_4, tints)), arrays},
      {as_surface(full), as_it_is},
      {as_surface(full), auto_normal},
      {as_surface(full + trims), flat_shading, true, false},
      {shown_as(GLU_OUTLINE_PATCH), stipple, true, false},
      {as_curve(map_of(GL_MAP1_VERTEX_4, weighted) + map_of(GL_MAP1_COLOR_4, tints)), stipple},
      {shown_as(GLU_OUTLINE_POLYGON), as_it_is, false, false},
      {as_surface(plain), own_map, false},
      {as_surface(plain + map_of(GL_MAP2_VERTEX_4, weighted)), as_it_is, false, false},
      {as_surface(map_of(GL_MAP2_VERTEX_3, pole)), auto_normal, false},
  };
  for (const Scene& scene : scenes) {
    INFO("scene " << &scene - scenes.data());
    const harness::Context context;
    set_stage();
    scene.prepare();
    const Frame direct(scene.shape, ours());
    const Frame listed(scene.shape, ours(), true);
    const Frame by_mesa(scene.shape, mesa());
    CHECK((direct.has_vertices == scene.has_vertices && !listed.has_vertices));
    CHECK(direct.looks_like(listed));
    CHECK((!scene.has_mesa_triangles || direct.looks_like(by_mesa)));
    CHECK(direct.state == by_mesa.state);
    // GL specifies this of evaluators, though Mesa's drivers may leave other values.
    CHECK((!direct.has_vertices || direct.keeps_current_values));
  }
}

// On these calls the evaluators of Mesa 22 put the colour in the current normal.
TEST_CASE("A curve after a surface is lit by the caller's normal") {
  const harness::Context context;
  set_stage();
  glEnable(GL_AUTO_NORMAL);
  const std::array normal{0.0F, 0.6F, 0.8F};
  const auto picture = [&](bool has_surface) {
    GLUnurbs* const nurbs = ours().gluNewNurbsRenderer();
    glColor3f(0.9F, 0.3F, 0.2F);
    glNormal3fv(normal.data());
    for (const Step& step : has_surface ? map_of(GL_MAP2_VERTEX_3, wavy) : Steps{})
      Nurbs::take(step, ours(), nurbs);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    Nurbs::take(map_of(GL_MAP1_VERTEX_3, wavy).front(), ours(), nurbs);
    ours().gluDeleteNurbsRenderer(nurbs);
    return harness::read_picture().pixels;
  };
  const harness::Bytes alone = picture(false);
  CHECK((picture(true) == alone && std::ranges::max(alone) > 0));
  CHECK(std::ranges::equal(std::span(current_values()[1]).first(3), normal));
}

TEST_CASE("Feedback from NURBS comes from GL's evaluators") {
  const harness::Context context;
  std::vector<float> feedback(1 << 14);
  glFeedbackBuffer(1 << 14, GL_3D, feedback.data());
  glRenderMode(GL_FEEDBACK);
  const Frame frame(as_surface(map_of(GL_MAP2_VERTEX_3, wavy)), ours());
  CHECK((glRenderMode(GL_RENDER) > 0 && !frame.has_vertices));
}

TEST_CASE("Orders up to 24 are drawn where GL's evaluators stop at 8") {
  const harness::Context context;
  set_stage();
  glEnable(GL_AUTO_NORMAL);
  for (const int order : {8, 9, 24}) {
    for (const Steps& shape :
         {as_curve(map_of(GL_MAP1_VERTEX_4, weighted, order)),
          as_surface(map_of(GL_MAP2_VERTEX_3, wavy) + map_of(GL_MAP2_COLOR_4, tints, order))}) {
      INFO("order " << order);
      const Frame by_driver(shape, ours(), true);
      mocks_order_8 = true;
      const Frame direct(shape, ours());
      const Frame listed(shape, ours(), true);
      mocks_order_8 = false;
      CHECK((direct.looks_like(by_driver) && listed.looks_like(by_driver)));
      CHECK((direct.has_maps == (order == 8) && listed.has_maps == (order == 8)));
    }
  }
}

TEST_CASE("The NURBS judge sees a fault in plain vertices") {
  const harness::Context context;
  const Nurbs::Job job{
      as_surface(map_of(GL_MAP2_VERTEX_3, wavy) + map_of(GL_MAP2_COLOR_4, tints) +
                 map_of(GL_MAP2_NORMAL, tints) + map_of(GL_MAP2_TEXTURE_COORD_2, flat)),
      {}};
  const harness::Trace reference = Nurbs::perform(job, mesa());
  const harness::Trace candidate = Nurbs::perform(job, ours());
  CHECK(Nurbs::judge(job, reference, candidate).is_same());
  for (const char* name : {"glVertex4f", "glNormal3f", "glColor4f", "glTexCoord4f", "glEnd"}) {
    INFO(name);
    harness::Trace damaged = candidate;
    const auto call = std::ranges::find(damaged, name, &harness::Event::name);
    if (call->values.empty()) {
      damaged.erase(call);
    } else {
      std::get<float>(call->values[1]) += 3e-5F;
    }
    CHECK(Nurbs::judge(job, reference, damaged).kind == harness::Verdict::Kind::differs);
  }
}

}  // namespace glung::test
