#include <optional>

#include "tools/compare/recorder/call.hpp"
#include "tools/compare/recorder/script.hpp"

using namespace glung::compare;
using Call = Tessellations::Call;
using Step = Tessellations::Step;

namespace {

struct Polygon {
  recorder::Episode<Step> episode;
  // What the program's combine callback has returned for it.
  bool got_data = false, got_null = false;
};

struct State {
  recorder::Script<Step> script;
  std::string omission;
  std::optional<Polygon> earlier, latest;
  const void* entry_point = nullptr;         // that ended the latest
  std::array<_GLUfuncptr, 2> combines = {};  // the program's: plain, and with the polygon's data
};
using Tessellator = recorder::Known<State>;

void set(const recorder::Call& call, const Step& setting) {
  // A value that is refused leaves the one before it in force.
  const double value = setting.values[0];
  const bool may_be_refused =
      setting.call == Call::property &&
      (setting.which == GLU_TESS_WINDING_RULE ||
       (setting.which == GLU_TESS_TOLERANCE && !(value >= 0 && value <= 1)));
  Tessellator(call)->script.set(setting, [&](const Step& earlier) {
    return earlier.call == setting.call && earlier.which == setting.which &&
           (!may_be_refused || earlier.values[0] == value);
  });
}

void write_latest(const State& state, bool combine_returns_null, int occurrences) {
  using Polygons = Tessellations::Job;
  const auto& episode = state.latest->episode;
  recorder::add_to_spool({Polygons{episode.alone(), combine_returns_null}}, state.entry_point,
                         occurrences);
  if (!state.earlier) return;
  const Polygons both = {episode.after(state.earlier->episode),
                         combine_returns_null || state.earlier->got_null};
  recorder::add_to_spool({.job = both, .is_sequel = true}, state.entry_point, occurrences);
}

void close(const recorder::Call& call, State& state) {
  state.earlier = std::exchange(state.latest, Polygon{state.script.close()});
  state.entry_point = call.real();
  if (state.omission.empty()) return write_latest(state, false, 1);
  call.record({}, std::exchange(state.omission, ""));
  state.latest.reset();
}

// A job's combine returns either data or null throughout. The polygon has been written with the
// first; it ends up with whichever the program returned, or with each.
void note_combined(State& state, bool is_null) {
  Polygon& polygon = *state.latest;
  const bool is_first = !polygon.got_data && !polygon.got_null;
  if (std::exchange(is_null ? polygon.got_null : polygon.got_data, true)) return;
  if (is_null || !is_first) write_latest(state, is_null, 1);
  if (is_null && is_first) write_latest(state, false, -1);
}

// Stands in for the program's callback.
template <class... Data>
void watch_combine(double* at, void** sources, float* weights, void** made, Data... data) {
  const Tessellator state(recorder::Call::current_subject());
  const _GLUfuncptr programs = state->combines[sizeof...(Data)];
  reinterpret_cast<decltype(&watch_combine<Data...>)>(programs)(at, sources, weights, made,
                                                                data...);
  if (state->latest) note_combined(*state, *made == nullptr);
}

_GLUfuncptr watched(const recorder::Call& call, GLenum which, _GLUfuncptr callback) {
  const bool with_data = which == GLU_TESS_COMBINE_DATA;
  if ((which != GLU_TESS_COMBINE && !with_data) || callback == nullptr || call.is_inner()) {
    return callback;
  }
  Tessellator(call)->combines[with_data] = callback;
  return with_data ? reinterpret_cast<_GLUfuncptr>(watch_combine<void*>)
                   : reinterpret_cast<_GLUfuncptr>(watch_combine<>);
}

void add(const recorder::Call& call, const Step& step) {
  if (call.is_inner()) return;
  const Tessellator state(call);
  if (step.call == Call::get_property && !state->script.is_open()) {
    return call.record(Tessellations::Job{state->script.asking(step)},
                       recorder::omit_if_null(call.subject()));
  }
  if (call.subject() == nullptr) state->omission = recorder::null_pointer;
  state->script.add(step);
  if (Tessellations::ends_polygon(step.call)) close(call, *state);
}

}  // namespace

GLUtesselator* gluNewTess() {
  INTERCEPT(gluNewTess, nullptr);
  return forward();
}

void gluDeleteTess(GLUtesselator* tess) {
  INTERCEPT(gluDeleteTess, tess);
  if (const Tessellator state(call); state->script.is_open()) close(call, *state);
  Tessellator::forget(tess);
  forward(tess);
}

void gluTessCallback(GLUtesselator* tess, GLenum which, _GLUfuncptr callback) {
  INTERCEPT(gluTessCallback, tess);
  set(call, {Call::callback, which, {callback != nullptr ? 1.0 : 0.0}});
  forward(tess, which, watched(call, which, callback));
}

void gluTessProperty(GLUtesselator* tess, GLenum which, double value) {
  INTERCEPT(gluTessProperty, tess);
  set(call, {Call::property, which, {value}});
  forward(tess, which, value);
}

void gluGetTessProperty(GLUtesselator* tess, GLenum which, double* value) {
  INTERCEPT(gluGetTessProperty, tess);
  add(call, {Call::get_property, which});
  forward(tess, which, value);
}

void gluTessNormal(GLUtesselator* tess, double x, double y, double z) {
  INTERCEPT(gluTessNormal, tess);
  set(call, {Call::normal, 0, {x, y, z}});
  forward(tess, x, y, z);
}

void gluTessBeginPolygon(GLUtesselator* tess, void* data) {
  INTERCEPT(gluTessBeginPolygon, tess);
  add(call, {Call::begin_polygon});
  forward(tess, data);
}

void gluTessBeginContour(GLUtesselator* tess) {
  INTERCEPT(gluTessBeginContour, tess);
  add(call, {Call::begin_contour});
  forward(tess);
}

void gluTessVertex(GLUtesselator* tess, double* position, void* data) {
  INTERCEPT(gluTessVertex, tess);
  if (position == nullptr) Tessellator(call)->omission = recorder::null_pointer;
  add(call, {Call::vertex, 0, recorder::copy_of<3>(position)});
  forward(tess, position, data);
}

void gluTessEndContour(GLUtesselator* tess) {
  INTERCEPT(gluTessEndContour, tess);
  add(call, {Call::end_contour});
  forward(tess);
}

void gluTessEndPolygon(GLUtesselator* tess) {
  INTERCEPT(gluTessEndPolygon, tess);
  add(call, {Call::end_polygon});
  forward(tess);
}

void gluBeginPolygon(GLUtesselator* tess) {
  INTERCEPT(gluBeginPolygon, tess);
  add(call, {Call::old_begin_polygon});
  forward(tess);
}

void gluNextContour(GLUtesselator* tess, GLenum type) {
  INTERCEPT(gluNextContour, tess);
  add(call, {Call::old_next_contour, type});
  forward(tess, type);
}

void gluEndPolygon(GLUtesselator* tess) {
  INTERCEPT(gluEndPolygon, tess);
  add(call, {Call::old_end_polygon});
  forward(tess);
}
