// NURBS surfaces and curves of the usual kinds, to callbacks and drawn, and the small calls.
#include <array>
#include <cmath>

#include "benchmark/race.hpp"
#include "tools/cases/nurbs/scenes.hpp"

namespace glung::bench {
namespace {

using namespace cases::nurbs;
using benchmark::State;
using harness::Library;

enum class Mode { tessellator, renderer };

// A callback that does next to nothing, so that the library is what is timed.
volatile float latest = 0;

void GLAPIENTRY read_values(float* values) {
  latest = values[0];
}

void GLAPIENTRY ignore_primitive(GLenum /*primitive*/) {}
void GLAPIENTRY ignore_end() {}

GLUnurbs* new_object(const Library& glu, Mode mode, const Steps& settings) {
  GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
  if (mode == Mode::tessellator) {
    glu.gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
    glu.gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, reinterpret_cast<_GLUfuncptr>(ignore_primitive));
    glu.gluNurbsCallback(nurbs, GLU_NURBS_END, ignore_end);
    for (const GLenum which :
         {GLU_NURBS_VERTEX, GLU_NURBS_NORMAL, GLU_NURBS_COLOR, GLU_NURBS_TEXTURE_COORD})
      glu.gluNurbsCallback(nurbs, which, reinterpret_cast<_GLUfuncptr>(read_values));
  }
  for (const Step& step : settings) cases::Nurbs::take(step, glu, nurbs);
  return nurbs;
}

void race_shape(const std::string& name, double goal, Mode mode, const Steps& settings,
                const Steps& shape) {
  const char* const area = mode == Mode::renderer ? "nurbs drawn/" : "nurbs/";
  race(area + name, goal, [=](State& state, const Library& glu) {
    GLUnurbs* const nurbs = new_object(glu, mode, settings);
    for ([[maybe_unused]] auto _ : state) {
      for (const Step& step : shape) cases::Nurbs::take(step, glu, nurbs);
      if (mode == Mode::renderer) glFinish();
    }
    glu.gluDeleteNurbsRenderer(nurbs);
  });
}

// Times call(glu, nurbs).
template <class Call>
void race_call(const std::string& name, Call call) {
  race("small calls/" + name, no_goal, [=](State& state, const Library& glu) {
    GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
    for ([[maybe_unused]] auto _ : state) call(glu, nurbs);
    glu.gluDeleteNurbsRenderer(nurbs);
  });
}

Coordinates hills(Vec2d at) {
  return {2 * at.x - 1, 2 * at.y - 1 + 0.3 * std::sin(40 * at.x) * (1 - at.y),
          0.3 * std::sin(7 * at.x) * std::cos(5 * at.y), 1 + 0.1 * std::sin(9 * at.x + 4 * at.y)};
}

// Of the default method, in a view of 256 pixels.
Steps by_length(float pixels) {
  return {property(GLU_AUTO_LOAD_MATRIX, GL_FALSE),
          {Entry::load_matrices},
          property(GLU_SAMPLING_TOLERANCE, pixels)};
}

Steps by_steps(float steps) {
  return {property(GLU_AUTO_LOAD_MATRIX, GL_FALSE),
          property(GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE), property(GLU_U_STEP, steps),
          property(GLU_V_STEP, steps)};
}

Steps square_net(unsigned type, int order, int points) {
  return {surface(type, clamped(order, points), clamped(order, points), hills)};
}

Steps whole_domain() {
  return polygon_trim({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
}

// A bicubic surface of 25 patches.
void add_surfaces() {
  const Steps map = square_net(GL_MAP2_VERTEX_3, 4, 8);
  const Steps whole = as_surface(map);
  const Steps trimmed =
      as_surface(map + whole_domain() + spline_trim(ring({0.47, 0.52}, 0.25, -8), 4));
  struct Size {
    std::string name;
    float pixels, steps;
  };
  for (const auto& [size, pixels, steps] :
       {Size{", 400 triangles", 70, 15}, Size{", 40,000 triangles", 5.4F, 141}}) {
    race_shape("untrimmed" + size, 4, Mode::tessellator, by_length(pixels), whole);
    race_shape("untrimmed, by steps" + size, 4, Mode::tessellator, by_steps(steps), whole);
    race_shape("trimmed" + size, 3, Mode::tessellator, by_length(pixels), trimmed);
    race_shape("untrimmed" + size, 1.6, Mode::renderer, by_length(pixels), whole);
    race_shape("trimmed" + size, 1.6, Mode::renderer, by_length(pixels), trimmed);
  }
}

void add_other_surfaces() {
  const auto race_surface = [](const std::string& name, const Steps& settings, const Steps& parts) {
    race_shape(name, 1, Mode::tessellator, settings, as_surface(parts));
  };
  const Steps patch = square_net(GL_MAP2_VERTEX_3, 4, 4);
  const Steps patches = square_net(GL_MAP2_VERTEX_3, 4, 8);
  race_surface("one patch", by_length(50), patch);
  race_surface("rational, order 3, by error",
               by_length(50) + Steps{property(GLU_SAMPLING_METHOD, GLU_PARAMETRIC_ERROR)},
               square_net(GL_MAP2_VERTEX_4, 3, 7));
  race_surface(
      "with texture and colour maps", by_length(50),
      patches + square_net(GL_MAP2_TEXTURE_COORD_2, 2, 2) + square_net(GL_MAP2_COLOR_4, 4, 8));
  race_surface("patch outlines",
               by_length(30) + Steps{property(GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH)}, patches);

  Step aside{Entry::load_matrices};
  aside.view = cases::Nurbs::View{};
  aside.view->modelview[12] = 1.2F;
  race_surface("half culled", by_length(30) + Steps{aside, property(GLU_CULLING, GL_TRUE)},
               patches);

  for (const int corners : {24, 400}) {
    const Steps plate = square_net(GL_MAP2_VERTEX_3, 2, 2) + whole_domain() +
                        polygon_trim(ring({0.5, 0.5}, 0.3, -corners));
    for (const Mode mode : {Mode::tessellator, Mode::renderer})
      race_shape("a plane with a hole of " + std::to_string(corners) + " corners", 1, mode,
                 by_length(500), as_surface(plate));
  }
  Steps holes = whole_domain();
  for (const Vec2d centre : ring({0.5, 0.5}, 0.4, 20))
    holes = std::move(holes) + spline_trim(ring(centre, 0.05, -6), 3);
  race_surface("20 spline holes", by_length(30), patches + holes);

  race("nurbs/one patch, a new object each time", 1,
       [settings = by_length(50), shape = as_surface(patch)](State& state, const Library& glu) {
         for ([[maybe_unused]] auto _ : state) {
           GLUnurbs* const nurbs = new_object(glu, Mode::tessellator, settings);
           for (const Step& step : shape) cases::Nurbs::take(step, glu, nurbs);
           glu.gluDeleteNurbsRenderer(nurbs);
         }
       });
}

// gluPickMatrix magnifies so much for a window of 3 pixels in a view of 256.
void add_picking() {
  const Steps shape = as_surface(square_net(GL_MAP2_VERTEX_3, 4, 8));
  race("nurbs drawn/picking, magnified 85 times", 1, [=](State& state, const Library& glu) {
    GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
    std::array<GLuint, 4> hits{};
    glSelectBuffer(hits.size(), hits.data());
    glPushMatrix();
    glScalef(256 / 3.0F, 256 / 3.0F, 1);
    for ([[maybe_unused]] auto _ : state) {
      glRenderMode(GL_SELECT);
      for (const Step& step : shape) cases::Nurbs::take(step, glu, nurbs);
      glRenderMode(GL_RENDER);
    }
    glPopMatrix();
    glu.gluDeleteNurbsRenderer(nurbs);
  });
}

void add_curves() {
  const Steps one_span = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), hills)});
  const Steps spans = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 28), hills)});
  race_shape("curve, 1 span, 10 segments", 2, Mode::tessellator, by_steps(9), one_span);
  race_shape("curve, 25 spans, 300 segments", 2, Mode::tessellator, by_length(4), spans);
  race_shape("curve, 25 spans, 20,000 segments", 2, Mode::tessellator, by_steps(20000), spans);
  race_shape("curve, 25 spans, 300 segments", 1.6, Mode::renderer, by_length(4), spans);
}

void add_nurbs_calls() {
  race_call("gluNewNurbsRenderer, gluDeleteNurbsRenderer", [](const Library& glu, GLUnurbs*) {
    glu.gluDeleteNurbsRenderer(glu.gluNewNurbsRenderer());
  });
  race_call("gluNurbsProperty", [](const Library& glu, GLUnurbs* nurbs) {
    glu.gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 25);
    glu.gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE);
    glu.gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_FILL);
    glu.gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  });
  race_call("gluGetNurbsProperty", [](const Library& glu, GLUnurbs* nurbs) {
    GLfloat value = 0;
    for (const GLenum which :
         {GLU_SAMPLING_TOLERANCE, GLU_SAMPLING_METHOD, GLU_DISPLAY_MODE, GLU_AUTO_LOAD_MATRIX})
      glu.gluGetNurbsProperty(nurbs, which, &value);
  });
  race_call("gluNurbsCallback", [](const Library& glu, GLUnurbs* nurbs) {
    for (const GLenum which : {GLU_NURBS_ERROR, GLU_NURBS_END, GLU_NURBS_VERTEX_DATA})
      glu.gluNurbsCallback(nurbs, which, nullptr);
  });
  race_call("gluNurbsCallbackData", [](const Library& glu, GLUnurbs* nurbs) {
    glu.gluNurbsCallbackData(nurbs, nurbs);
    glu.gluNurbsCallbackDataEXT(nurbs, nurbs);
  });
  race_call("gluLoadSamplingMatrices",
            [view = cases::Nurbs::View{}](const Library& glu, GLUnurbs* nurbs) {
              glu.gluLoadSamplingMatrices(nurbs, view.modelview.data(), view.projection.data(),
                                          view.viewport.data());
            });
}

const Area surfaces(add_surfaces);
const Area other_surfaces(add_other_surfaces);
const Area picking(add_picking);
const Area curves(add_curves);
const Area nurbs_calls(add_nurbs_calls);

}  // namespace
}  // namespace glung::bench
