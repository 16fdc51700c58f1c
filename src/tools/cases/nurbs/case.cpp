#include "tools/cases/nurbs/case.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "tools/cases/nurbs/drawing.hpp"
#include "tools/cases/state/watch.hpp"
#include "tools/harness/context.hpp"
#include "tools/harness/spy.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using namespace nurbs;

constexpr int largest_picture = 2048;

// What the callbacks need to know of the step in hand.
thread_local const Shape* shape_in_hand = nullptr;
thread_local bool callbacks_draw = false;

// Only the floats that a callback is promised; the rest are uninitialised in Mesa.
std::span<const float> promised(Attribute attribute, const float* values) {
  const Step* map = shape_in_hand == nullptr ? nullptr : shape_in_hand->maps[attribute];
  if (map == nullptr) return {values, attribute == normal || attribute == position ? 3U : 1U};
  const bool with_parameters = attribute == position && shape_in_hand->is_surface;
  return {values, static_cast<std::size_t>(with_parameters ? 5 : size_of(map->name))};
}

// Each is a plain callback, or with a void* its twin, which also logs the data that it was given.
template <class... Data>
struct Callbacks {
  static void GLAPIENTRY begin(GLenum primitive, Data... data) {
    Spy::see("begin", primitive, std::bit_cast<std::intptr_t>(data)...);
    if (callbacks_draw) glBegin(primitive);
  }
  static void GLAPIENTRY end(Data... data) {
    Spy::see("end", std::bit_cast<std::intptr_t>(data)...);
    if (callbacks_draw) glEnd();
  }
  template <Attribute attribute>
  static void GLAPIENTRY value(float* values, Data... data) {
    constexpr std::array names{"texcoord", "color", "normal", "vertex"};
    const std::span given = promised(attribute, values);
    Spy::see(names[attribute], given, std::bit_cast<std::intptr_t>(data)...);
    if (!callbacks_draw) return;
    if (attribute == normal) glNormal3fv(values);
    if (attribute == color && given.size() == 4) glColor4fv(values);
    if (attribute == position) (given.size() == 4 ? glVertex4fv : glVertex3fv)(values);
  }

  // In the order of GLU's names for them.
  static _GLUfuncptr numbered(unsigned number) {
    const auto cast = [](auto* function) { return reinterpret_cast<_GLUfuncptr>(function); };
    return std::array{cast(begin),         cast(&value<position>), cast(&value<normal>),
                      cast(&value<color>), cast(&value<texcoord>), cast(end)}[number];
  }
};

void GLAPIENTRY see_error(GLenum error) {
  Spy::see("error", error);
}

_GLUfuncptr callback_for(unsigned name) {
  if (name - GLU_NURBS_BEGIN < 6) return Callbacks<>::numbered(name - GLU_NURBS_BEGIN);
  if (name - GLU_NURBS_BEGIN_DATA < 6)
    return Callbacks<void*>::numbered(name - GLU_NURBS_BEGIN_DATA);
  return reinterpret_cast<_GLUfuncptr>(see_error);
}

// A framebuffer as large as the viewport, with a light and a depth test.
class LitScene {
 public:
  explicit LitScene(const std::array<int, 4>& viewport) {
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &outer_);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glGenRenderbuffers(2, buffers_.data());
    attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0, viewport);
    attach(buffers_[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, viewport);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const GLenum part :
         {GL_LIGHTING, GL_LIGHT0, GL_DEPTH_TEST, GL_AUTO_NORMAL, GL_NORMALIZE, GL_COLOR_MATERIAL})
      glEnable(part);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glColor3f(0.8F, 0.8F, 0.8F);
    glNormal3f(0, 0, 1);
  }
  ~LitScene() {
    glBindFramebuffer(GL_FRAMEBUFFER, outer_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(2, buffers_.data());
  }
  LitScene(const LitScene&) = delete;
  LitScene& operator=(const LitScene&) = delete;

 private:
  static void attach(GLuint buffer, GLenum format, GLenum place,
                     const std::array<int, 4>& viewport) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, viewport[2], viewport[3]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
  }

  GLint outer_ = 0;
  GLuint framebuffer_ = 0;
  std::array<GLuint, 2> buffers_{};
};

int attribute_depth() {
  GLint depth = 0;
  glGetIntegerv(GL_ATTRIB_STACK_DEPTH, &depth);
  return depth;
}

std::array<GLint, 2> polygon_modes() {
  std::array<GLint, 2> modes{};
  glGetIntegerv(GL_POLYGON_MODE, modes.data());
  return modes;
}

// What the evaluators and the callbacks may change, and what log_state_left() tells.
std::vector<GLenum> state_of_drawing(const Nurbs::Job& job) {
  std::vector<GLenum> names = {GL_ATTRIB_STACK_DEPTH, GL_POLYGON_MODE};
  for (GLenum name = GL_MAP1_COLOR_4; name <= GL_MAP2_GRID_SEGMENTS; ++name) names.push_back(name);
  // Mesa's driver leaves current what its evaluators last made.
  const auto has_map = [&](Attribute attribute) {
    return std::ranges::any_of(job.steps, [&](const Step& step) {
      return !step.points.empty() && attribute_of(step.name) == attribute;
    });
  };
  if (job.rendered || has_map(color))
    names.insert(names.end(), {GL_CURRENT_COLOR, GL_CURRENT_INDEX, GL_AMBIENT, GL_DIFFUSE});
  if (job.rendered || has_map(normal)) names.push_back(GL_CURRENT_NORMAL);
  if (has_map(texcoord)) names.push_back(GL_CURRENT_TEXTURE_COORDS);
  return names;
}

void log_state_left(Trace& trace, int depth_before) {
  std::vector<GLenum> enabled;
  for (const GLenum first : {GL_MAP1_COLOR_4, GL_MAP2_COLOR_4}) {
    for (GLenum map = first; map < first + 9; ++map) {
      if (glIsEnabled(map) == GL_TRUE) enabled.push_back(map);
    }
  }
  log(trace, "maps left enabled", enabled);
  log(trace, "attributes left pushed", attribute_depth() - depth_before);
  log(trace, "polygon modes", polygon_modes());
}

}  // namespace

void Nurbs::take(const Step& step, const Library& glu, GLUnurbs* nurbs) {
  // GLU's prototypes lack the const. An empty array is not a null one.
  const auto data = [](const std::vector<float>& values) {
    static float nothing = 0;
    return values.empty() ? &nothing : const_cast<float*>(values.data());
  };
  const auto size = [](const Direction& along) { return static_cast<GLint>(along.knots.size()); };
  const auto& [entry, which, value, u, v, count, points, view] = step;
  switch (entry) {
    case Entry::property: return glu.gluNurbsProperty(nurbs, which, value);
    case Entry::get_property: {
      GLfloat result = -1;
      glu.gluGetNurbsProperty(nurbs, which, &result);
      return Spy::see("property", result);
    }
    case Entry::callback:
      return glu.gluNurbsCallback(nurbs, which, value != 0 ? callback_for(which) : nullptr);
    // The data is never read, only logged.
    case Entry::callback_data:
      return glu.gluNurbsCallbackData(nurbs, std::bit_cast<void*>(std::intptr_t{1}));
    case Entry::callback_data_ext:
      return glu.gluNurbsCallbackDataEXT(nurbs, std::bit_cast<void*>(std::intptr_t{2}));
    case Entry::load_matrices: {
      const View given = view.value_or(View{});
      return glu.gluLoadSamplingMatrices(nurbs, given.modelview.data(), given.projection.data(),
                                         given.viewport.data());
    }
    case Entry::begin_curve: return glu.gluBeginCurve(nurbs);
    case Entry::curve:
      return glu.gluNurbsCurve(nurbs, size(u), data(u.knots), u.stride, data(points), u.order,
                               which);
    case Entry::end_curve: return glu.gluEndCurve(nurbs);
    case Entry::begin_surface: return glu.gluBeginSurface(nurbs);
    case Entry::surface:
      return glu.gluNurbsSurface(nurbs, size(u), data(u.knots), size(v), data(v.knots), u.stride,
                                 v.stride, data(points), u.order, v.order, which);
    case Entry::end_surface: return glu.gluEndSurface(nurbs);
    case Entry::begin_trim: return glu.gluBeginTrim(nurbs);
    case Entry::polyline: return glu.gluPwlCurve(nurbs, count, data(points), u.stride, which);
    case Entry::end_trim: return glu.gluEndTrim(nurbs);
  }
}

void Nurbs::run_script(const Job& job, const Library& glu, Trace& trace) {
  const std::vector<Shape> shapes = shapes_of(job);
  const Spy spy(trace);
  run_for_drawing(trace, [&] {
    GLUnurbs* const object = glu.gluNewNurbsRenderer();
    callbacks_draw = job.rendered;
    for (std::size_t i = 0; i < job.steps.size(); ++i) {
      Spy::see("step", i);
      shape_in_hand = &shapes[i];
      Nurbs::take(job.steps[i], glu, object);
    }
    shape_in_hand = nullptr;
    callbacks_draw = false;
    glu.gluDeleteNurbsRenderer(object);
  });
}

bool Nurbs::is_well_formed(const Job& job) {
  const auto fits = [](int size) { return size > 0 && size <= largest_picture; };
  return (!job.rendered || (fits(job.view.viewport[2]) && fits(job.view.viewport[3]))) &&
         std::ranges::all_of(
             job.steps, [](const Step& step) { return step.points.size() >= floats_read(step); });
}

Trace Nurbs::perform(const Job& job, const Library& glu) {
  Trace trace;
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  const int depth = attribute_depth();
  const auto [front_mode, back_mode] = polygon_modes();
  glViewport(0, 0, job.view.viewport[2], job.view.viewport[3]);
  for (const GLenum mode : {GL_PROJECTION, GL_MODELVIEW}) {
    glMatrixMode(mode);
    glPushMatrix();
    glLoadMatrixf((mode == GL_PROJECTION ? job.view.projection : job.view.modelview).data());
  }
  {
    std::optional<LitScene> scene;
    if (job.rendered) scene.emplace(job.view.viewport);
    if (!job.rendered) glEnable(GL_RASTERIZER_DISCARD);
    const StateWatch watch(state_of_drawing(job));
    const int depth_before = attribute_depth();
    run_script(job, glu, trace);
    log_state_left(trace, depth_before);
    if (job.rendered) log(trace, "picture", read_picture());
    log(trace, "glGetError", glGetError());
    watch.log_changes(trace);
  }
  glDisable(GL_RASTERIZER_DISCARD);
  if (const std::optional<Job> control = control_for(job)) {
    log(trace, "control");
    const StateWatch only_to_put_back;
    glEnable(GL_RASTERIZER_DISCARD);
    run_script(*control, glu, trace);
    glDisable(GL_RASTERIZER_DISCARD);
  }
  for (const GLenum mode : {GL_PROJECTION, GL_MODELVIEW}) {
    glMatrixMode(mode);
    glPopMatrix();
  }
  for (int pushed = attribute_depth(); pushed >= depth; --pushed) glPopAttrib();
  // Mesa's driver forgets to restore what was changed under an entry that a GLU left pushed.
  glPolygonMode(GL_FRONT, front_mode);
  glPolygonMode(GL_BACK, back_mode);
  glGetError();
  return trace;
}

}  // namespace glung::cases
