// A bicubic surface of 25 patches, whole and trimmed, and cubic curves.
#include <cmath>

#include "benchmark/race.hpp"
#include "tools/cases/nurbs_scenes.hpp"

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

void race_shape(const std::string& name, double goal, Mode mode, const Steps& settings,
                const Steps& shape) {
  const char* const area = mode == Mode::renderer ? "nurbs drawn/" : "nurbs/";
  race(area + name, goal, [=](State& state, const Library& glu) {
    GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
    if (mode == Mode::tessellator) {
      glu.gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
      glu.gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, reinterpret_cast<_GLUfuncptr>(ignore_primitive));
      glu.gluNurbsCallback(nurbs, GLU_NURBS_END, ignore_end);
      for (const GLenum which : {GLU_NURBS_VERTEX, GLU_NURBS_NORMAL})
        glu.gluNurbsCallback(nurbs, which, reinterpret_cast<_GLUfuncptr>(read_values));
    }
    for (const Step& step : settings) cases::Nurbs::take(step, glu, nurbs);
    for ([[maybe_unused]] auto _ : state) {
      for (const Step& step : shape) cases::Nurbs::take(step, glu, nurbs);
      if (mode == Mode::renderer) glFinish();
    }
    glu.gluDeleteNurbsRenderer(nurbs);
  });
}

Coordinates hills(Vec2d at) {
  return {2 * at.x - 1, 2 * at.y - 1 + 0.3 * std::sin(40 * at.x) * (1 - at.y),
          0.3 * std::sin(7 * at.x) * std::cos(5 * at.y)};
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

void add_surfaces() {
  const Steps map{surface(GL_MAP2_VERTEX_3, clamped(4, 8), clamped(4, 8), hills)};
  const Steps whole = as_surface(map);
  const Steps trimmed = as_surface(map + polygon_trim({{0, 0}, {1, 0}, {1, 1}, {0, 1}}) +
                                   spline_trim(ring({0.47, 0.52}, 0.25, -8), 4));
  struct Size {
    std::string name;
    float pixels, steps;
  };
  for (const auto& [size, pixels, steps] :
       {Size{", 400 triangles", 70, 15}, Size{", 40,000 triangles", 5.4F, 141}}) {
    race_shape("untrimmed" + size, 4, Mode::tessellator, by_length(pixels), whole);
    race_shape("untrimmed, by steps" + size, 4, Mode::tessellator, by_steps(steps), whole);
    race_shape("trimmed" + size, 3, Mode::tessellator, by_length(pixels), trimmed);
    race_shape("untrimmed" + size, 1, Mode::renderer, by_length(pixels), whole);
    race_shape("trimmed" + size, 1, Mode::renderer, by_length(pixels), trimmed);
  }
}

void add_curves() {
  const Steps one_span = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), hills)});
  const Steps spans = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 28), hills)});
  race_shape("curve, 1 span, 10 segments", 2, Mode::tessellator, by_steps(9), one_span);
  race_shape("curve, 25 spans, 300 segments", 2, Mode::tessellator, by_length(4), spans);
  race_shape("curve, 25 spans, 20,000 segments", 2, Mode::tessellator, by_steps(20000), spans);
  race_shape("curve, 25 spans, 300 segments", 1, Mode::renderer, by_length(4), spans);
}

const Area surfaces(add_surfaces);
const Area curves(add_curves);

}  // namespace
}  // namespace glung::bench
