#include <optional>

#include "tools/cases/nurbs/model.hpp"
#include "tools/compare/recorder/call.hpp"
#include "tools/compare/recorder/script.hpp"

using namespace glung::compare;
using Entry = Nurbs::Entry;
using Step = Nurbs::Step;
using glung::cases::nurbs::is_object_method;
using glung::cases::nurbs::outlasts_in_mesa;
using recorder::copy_of;

namespace {

struct Shape {
  recorder::Episode<Step> episode;
  std::optional<Nurbs::View> view;  // GL's, if a GLU may load it
};

struct State {
  recorder::Script<Step> script;
  Entry awaited = Entry::end_surface;
  std::optional<Nurbs::View> view;         // of the open shape
  std::optional<Nurbs::View> left_loaded;  // by a shape, and not yet among the settings
  bool may_resume_loading = false;         // since an object method turned it off
  std::string omission;
  std::optional<Shape> earlier;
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

Step loading(const Nurbs::View& view) {
  return {.entry = Entry::load_matrices, .view = view};
}

// Once GLU stops loading GL's matrices, it goes on using those that it loaded last.
void keep_loaded_view(const recorder::Call& call, GLenum property, float value) {
  const bool stops_loading = property == GLU_AUTO_LOAD_MATRIX
                                 ? value == 0
                                 : property == GLU_SAMPLING_METHOD && is_object_method(value);
  if (!stops_loading) return;
  if (const auto view = std::exchange(Renderer(call)->left_loaded, {})) set(call, loading(*view));
}

float property_of(GLUnurbs* nurbs, GLenum which) {
  const auto get = reinterpret_cast<decltype(&gluGetNurbsProperty)>(
      recorder::real_address(entry::gluGetNurbsProperty));
  GLfloat value = 0;
  get(nurbs, which, &value);
  return value;
}

Nurbs::View view_of_gl() {
  Nurbs::View view;
  glGetFloatv(GL_MODELVIEW_MATRIX, view.modelview.data());
  glGetFloatv(GL_PROJECTION_MATRIX, view.projection.data());
  glGetIntegerv(GL_VIEWPORT, view.viewport.data());
  return view;
}

bool sets_method(const Step& step) {
  return step.entry == Entry::property && step.name == GLU_SAMPLING_METHOD;
}

std::optional<Nurbs::Job> job_of_both(Shape earlier, Shape later) {
  // A job's control run undoes a method that Mesa would let outlast the next, and could then not
  // vouch for the earlier shape.
  const auto& in_force = earlier.episode.settings;
  const auto method = std::find_if(in_force.rbegin(), in_force.rend(), sets_method);
  if (method != in_force.rend()) {
    const auto undoes_it = [&](const Step& step) {
      return sets_method(step) && outlasts_in_mesa(method->value, step.value);
    };
    if (std::ranges::any_of(later.episode.changes, undoes_it)) return std::nullopt;
  }
  // A job has one view of GL's, so a different one is loaded by hand.
  if (earlier.view && encode(earlier.view) != encode(later.view)) {
    auto& [settings, changes, steps] = earlier.episode;
    settings.push_back({Entry::property, GLU_AUTO_LOAD_MATRIX, GL_FALSE});
    settings.push_back(loading(*earlier.view));
    steps.push_back({Entry::property, GLU_AUTO_LOAD_MATRIX, GL_TRUE});
  }
  return Nurbs::Job{later.episode.after(earlier.episode), later.view.value_or(Nurbs::View{})};
}

void close(const recorder::Call& call, State& state) {
  Shape shape = {state.script.close(), state.view};
  std::optional<Shape> earlier = std::exchange(state.earlier, {});
  if (!state.omission.empty()) return call.record({}, std::exchange(state.omission, ""));
  call.record(Nurbs::Job{shape.episode.alone(), shape.view.value_or(Nurbs::View{})});
  if (auto both = earlier ? job_of_both(std::move(*earlier), shape) : std::nullopt) {
    recorder::add_to_spool({.job = std::move(*both), .is_sequel = true}, call.real());
  }
  state.earlier = std::move(shape);
}

// A step that opens nothing is a whole job.
Entry end_of(Entry first) {
  if (first == Entry::begin_curve) return Entry::end_curve;
  return first == Entry::begin_surface || first == Entry::begin_trim ? Entry::end_surface : first;
}

void add(const recorder::Call& call, GLUnurbs* nurbs, Step step) {
  if (call.is_inner()) return;
  const Renderer state(call);
  if (step.entry == Entry::get_property && !state->script.is_open()) {
    return call.record(Nurbs::Job{state->script.asking(step), {}}, recorder::omit_if_null(nurbs));
  }
  if (nurbs == nullptr) state->omission = recorder::null_pointer;
  if (nurbs != nullptr && !state->script.is_open()) {
    state->awaited = end_of(step.entry);
    const bool loads = property_of(nurbs, GLU_AUTO_LOAD_MATRIX) != 0;
    const bool resumes =
        state->may_resume_loading && !is_object_method(property_of(nurbs, GLU_SAMPLING_METHOD));
    state->view = loads || resumes ? std::optional(view_of_gl()) : std::nullopt;
    if (loads) state->left_loaded = state->view;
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

void add_with_points(const recorder::Call& call, GLUnurbs* nurbs, Step step, const float* points) {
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
  keep_loaded_view(call, which, value);
  if (which == GLU_AUTO_LOAD_MATRIX) Renderer(call)->may_resume_loading = false;
  if (which == GLU_SAMPLING_METHOD && is_object_method(value) && nurbs != nullptr)
    Renderer(call)->may_resume_loading |= property_of(nurbs, GLU_AUTO_LOAD_MATRIX) != 0;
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
  Renderer(call)->left_loaded.reset();
  Renderer(call)->may_resume_loading = false;
  set(call, loading({copy_of<16>(modelview), copy_of<16>(projection), copy_of<4>(viewport)}));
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
