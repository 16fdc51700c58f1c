#include "tools/cases/nurbs_model.hpp"
#include "tools/compare/recorder/call.hpp"
#include "tools/compare/recorder/script.hpp"

using namespace glung::compare;
using Entry = Nurbs::Entry;
using Step = Nurbs::Step;
using recorder::copy_of;

namespace {

struct State {
  recorder::Script<Step> script;
  Entry awaited = Entry::end_surface;
  Nurbs::View view;
  std::string omission;
};
using Renderer = recorder::Known<State>;

void set(const recorder::Call& call, const Step& setting) {
  // These refuse some values, and a sampling method has effects that the next one does not undo.
  const bool by_value = setting.entry == Entry::property &&
                        (setting.name == GLU_SAMPLING_METHOD || setting.name == GLU_DISPLAY_MODE ||
                         setting.name == GLU_NURBS_MODE);
  Renderer(call)->script.set(setting, [&](const Step& earlier) {
    return earlier.entry == setting.entry && earlier.name == setting.name &&
           (!by_value || earlier.value == setting.value);
  });
}

// GL is asked only if GLU will ask it too: in a core profile, the question is an error.
Nurbs::View view_for(GLUnurbs* nurbs) {
  const auto get = reinterpret_cast<decltype(&gluGetNurbsProperty)>(
      recorder::real_address(entry::gluGetNurbsProperty));
  GLfloat loads_matrices = 0;
  get(nurbs, GLU_AUTO_LOAD_MATRIX, &loads_matrices);
  Nurbs::View view;
  if (loads_matrices != 0) {
    glGetFloatv(GL_MODELVIEW_MATRIX, view.modelview.data());
    glGetFloatv(GL_PROJECTION_MATRIX, view.projection.data());
    glGetIntegerv(GL_VIEWPORT, view.viewport.data());
  }
  return view;
}

void close(recorder::Call& call, State& state) {
  call.record(Nurbs::Job{state.script.close(), state.view}, std::exchange(state.omission, ""));
}

// A step that opens nothing is a whole job.
Entry end_of(Entry first) {
  if (first == Entry::begin_curve) return Entry::end_curve;
  return first == Entry::begin_surface || first == Entry::begin_trim ? Entry::end_surface : first;
}

void add(recorder::Call& call, GLUnurbs* nurbs, Step step) {
  const Renderer state(call);
  if (nurbs == nullptr) state->omission = recorder::null_pointer;
  if (nurbs != nullptr && !state->script.is_open()) {
    state->awaited = end_of(step.entry);
    state->view = view_for(nurbs);
  }
  const bool is_whole = step.entry == state->awaited;
  state->script.add(std::move(step));
  if (is_whole) close(call, *state);
}

std::vector<float> floats(const recorder::Call& call, const float* first, std::int64_t count) {
  if (first == nullptr) Renderer(call)->omission = recorder::null_pointer;
  if (first == nullptr || count <= 0) return {};
  return {first, first + count};
}

void add_with_points(recorder::Call& call, GLUnurbs* nurbs, Step step, const float* points) {
  const auto count = static_cast<std::int64_t>(glung::cases::nurbs::floats_read(step));
  step.points = floats(call, points, count);
  add(call, nurbs, std::move(step));
}

}  // namespace

GLUnurbs* gluNewNurbsRenderer() {
  INTERCEPT(gluNewNurbsRenderer, nullptr);
  return forward();
}

void gluDeleteNurbsRenderer(GLUnurbs* nurbs) {
  INTERCEPT(gluDeleteNurbsRenderer, nurbs);
  if (const Renderer state(call); state->script.is_open()) close(call, *state);
  Renderer::forget(nurbs);
  forward(nurbs);
}

void gluNurbsCallback(GLUnurbs* nurbs, GLenum which, _GLUfuncptr callback) {
  INTERCEPT(gluNurbsCallback, nurbs);
  set(call, {Entry::callback, which, callback != nullptr ? 1.0F : 0.0F});
  forward(nurbs, which, callback);
}

void gluNurbsCallbackData(GLUnurbs* nurbs, void* data) {
  INTERCEPT(gluNurbsCallbackData, nurbs);
  set(call, {Entry::callback_data});
  forward(nurbs, data);
}

void gluNurbsCallbackDataEXT(GLUnurbs* nurbs, void* data) {
  INTERCEPT(gluNurbsCallbackDataEXT, nurbs);
  set(call, {Entry::callback_data_ext});
  forward(nurbs, data);
}

void gluNurbsProperty(GLUnurbs* nurbs, GLenum which, float value) {
  INTERCEPT(gluNurbsProperty, nurbs);
  set(call, {Entry::property, which, value});
  forward(nurbs, which, value);
}

void gluGetNurbsProperty(GLUnurbs* nurbs, GLenum which, float* value) {
  INTERCEPT(gluGetNurbsProperty, nurbs);
  add(call, nurbs, {Entry::get_property, which});
  forward(nurbs, which, value);
}

void gluLoadSamplingMatrices(GLUnurbs* nurbs, const float* modelview, const float* projection,
                             const GLint* viewport) {
  INTERCEPT(gluLoadSamplingMatrices, nurbs);
  set(call, {.entry = Entry::load_matrices,
             .view = {{copy_of<16>(modelview), copy_of<16>(projection), copy_of<4>(viewport)}}});
  forward(nurbs, modelview, projection, viewport);
}

void gluNurbsCurve(GLUnurbs* nurbs, int knot_count, float* knots, int stride, float* points,
                   int order, GLenum type) {
  INTERCEPT(gluNurbsCurve, nurbs);
  add_with_points(call, nurbs,
                  {Entry::curve, type, 0, {floats(call, knots, knot_count), order, stride}},
                  points);
  forward(nurbs, knot_count, knots, stride, points, order, type);
}

void gluNurbsSurface(GLUnurbs* nurbs, int u_count, float* u_knots, int v_count, float* v_knots,
                     int u_stride, int v_stride, float* points, int u_order, int v_order,
                     GLenum type) {
  INTERCEPT(gluNurbsSurface, nurbs);
  add_with_points(call, nurbs,
                  {.entry = Entry::surface,
                   .name = type,
                   .u = {floats(call, u_knots, u_count), u_order, u_stride},
                   .v = {floats(call, v_knots, v_count), v_order, v_stride}},
                  points);
  forward(nurbs, u_count, u_knots, v_count, v_knots, u_stride, v_stride, points, u_order, v_order,
          type);
}

void gluPwlCurve(GLUnurbs* nurbs, int count, float* points, int stride, GLenum type) {
  INTERCEPT(gluPwlCurve, nurbs);
  add_with_points(call, nurbs,
                  {.entry = Entry::polyline, .name = type, .u = {.stride = stride}, .count = count},
                  points);
  forward(nurbs, count, points, stride, type);
}

#define BRACKET(name, step)          \
  void name(GLUnurbs* nurbs) {       \
    INTERCEPT(name, nurbs);          \
    add(call, nurbs, {Entry::step}); \
    forward(nurbs);                  \
  }

BRACKET(gluBeginCurve, begin_curve)
BRACKET(gluEndCurve, end_curve)
BRACKET(gluBeginSurface, begin_surface)
BRACKET(gluEndSurface, end_surface)
BRACKET(gluBeginTrim, begin_trim)
BRACKET(gluEndTrim, end_trim)
