#include "tools/compare/recorder/call.hpp"
#include "tools/compare/recorder/script.hpp"

using namespace glung::compare;
using Call = Tessellations::Call;
using Step = Tessellations::Step;

namespace {

struct State {
  recorder::Script<Step> script;
  std::string omission;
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

void close(recorder::Call& call, State& state) {
  call.record(Tessellations::Job{state.script.close()}, std::exchange(state.omission, ""));
}

void add(recorder::Call& call, const Step& step) {
  const Tessellator state(call);
  const bool is_whole = step.call == Call::end_polygon || step.call == Call::old_end_polygon ||
                        (step.call == Call::get_property && !state->script.is_open());
  if (call.subject() == nullptr) state->omission = recorder::null_pointer;
  state->script.add(step);
  if (is_whole) close(call, *state);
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
  forward(tess, which, callback);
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
