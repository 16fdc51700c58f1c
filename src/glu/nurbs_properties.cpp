// The NURBS object's life, properties and callbacks.
#include <algorithm>
#include <new>
#include <optional>
#include <utility>

#include "glu/nurbs.hpp"

using namespace glung;
using namespace glung::nurbs;

namespace {

// Each in the order of its enumerators.
constexpr std::array<GLfloat, 5> methods{GLU_PATH_LENGTH, GLU_PARAMETRIC_ERROR, GLU_DOMAIN_DISTANCE,
                                         GLU_OBJECT_PATH_LENGTH, GLU_OBJECT_PARAMETRIC_ERROR};
constexpr std::array<GLfloat, 3> displays{GLU_FILL, GLU_OUTLINE_POLYGON, GLU_OUTLINE_PATCH};
constexpr std::array<GLfloat, 2> modes{GLU_NURBS_RENDERER, GLU_NURBS_TESSELLATOR};

template <class Choice, std::size_t count>
bool choose(Choice& choice, const std::array<GLfloat, count>& names, GLfloat value) {
  const auto name = std::ranges::find(names, value);
  if (name != names.end()) choice = static_cast<Choice>(name - names.begin());
  return name != names.end();
}

void set_method(GLUnurbs& nurbs, GLfloat value) {
  Settings& settings = nurbs.settings;
  if (!choose(settings.method, methods, value)) return nurbs.report(GLU_INVALID_VALUE);
  const bool in_object_space =
      value == GLU_OBJECT_PATH_LENGTH || value == GLU_OBJECT_PARAMETRIC_ERROR;
  settings.to_sampling = in_object_space ? Matrix4f{} : nurbs.to_pixels;
  if (in_object_space) nurbs.auto_load_suspended |= std::exchange(nurbs.auto_load, false);
}

std::optional<GLfloat> property(const GLUnurbs& nurbs, GLenum which) {
  const Settings& settings = nurbs.settings;
  switch (which) {
    case GLU_AUTO_LOAD_MATRIX: return nurbs.auto_load ? 1.0f : 0.0f;
    case GLU_CULLING: return settings.culling ? 1.0f : 0.0f;
    case GLU_PARAMETRIC_TOLERANCE: return settings.parametric_tolerance;
    case GLU_SAMPLING_TOLERANCE: return settings.sampling_tolerance;
    case GLU_DISPLAY_MODE: return displays[static_cast<std::size_t>(settings.display)];
    case GLU_SAMPLING_METHOD: return methods[static_cast<std::size_t>(settings.method)];
    case GLU_U_STEP: return settings.steps[along_u];
    case GLU_V_STEP: return settings.steps[along_v];
    case GLU_NURBS_MODE: return modes[nurbs.calls_back ? 1 : 0];
    default: return std::nullopt;
  }
}

}  // namespace

GLUnurbs* GLAPIENTRY gluNewNurbsRenderer() try {
  return new GLUnurbs;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void GLAPIENTRY gluDeleteNurbsRenderer(GLUnurbs* nurbs) {
  delete nurbs;
}

void GLAPIENTRY gluNurbsProperty(GLUnurbs* nurbs, GLenum which, GLfloat value) {
  if (nurbs == nullptr) return;
  Settings& settings = nurbs->settings;
  switch (which) {
    case GLU_AUTO_LOAD_MATRIX:
      nurbs->auto_load = value != 0;
      nurbs->auto_load_suspended = false;
      break;
    case GLU_CULLING: settings.culling = value != 0; break;
    case GLU_PARAMETRIC_TOLERANCE: settings.parametric_tolerance = value; break;
    case GLU_SAMPLING_TOLERANCE: settings.sampling_tolerance = value; break;
    case GLU_SAMPLING_METHOD: set_method(*nurbs, value); break;
    case GLU_U_STEP: settings.steps[along_u] = std::max(value, 0.0f); break;
    case GLU_V_STEP: settings.steps[along_v] = std::max(value, 0.0f); break;
    case GLU_DISPLAY_MODE:
      if (!choose(settings.display, displays, value)) nurbs->report(GLU_INVALID_VALUE);
      break;
    case GLU_NURBS_MODE:
      if (!choose(nurbs->calls_back, modes, value)) nurbs->report(GLU_INVALID_ENUM);
      break;
    default: nurbs->report(GLU_INVALID_ENUM);
  }
}

void GLAPIENTRY gluGetNurbsProperty(GLUnurbs* nurbs, GLenum which, GLfloat* value) {
  if (nurbs == nullptr) return;
  const std::optional<GLfloat> result = property(*nurbs, which);
  if (!result) return nurbs->report(GLU_INVALID_ENUM);
  if (value != nullptr) *value = *result;
}

void GLAPIENTRY gluLoadSamplingMatrices(GLUnurbs* nurbs, const GLfloat* modelview,
                                        const GLfloat* projection, const GLint* viewport) {
  if (nurbs == nullptr) return;
  if (modelview == nullptr || projection == nullptr || viewport == nullptr)
    return nurbs->report(GLU_INVALID_VALUE);
  SamplingMatrices view;
  std::copy_n(modelview, 16, view.model_view.entries.begin());
  std::copy_n(projection, 16, view.projection.entries.begin());
  view.viewport = {viewport[0], viewport[1], viewport[2], viewport[3]};
  nurbs->load(view);
  nurbs->auto_load_suspended = false;
}

void GLAPIENTRY gluNurbsCallback(GLUnurbs* nurbs, GLenum which, _GLUfuncptr callback) {
  if (nurbs == nullptr) return;
  if (which == GLU_NURBS_ERROR) {
    nurbs->on_error = reinterpret_cast<GLUnurbs::ErrorCallback>(callback);
  } else if (which >= GLU_NURBS_BEGIN && which <= GLU_NURBS_END) {
    nurbs->callbacks.plain[which - GLU_NURBS_BEGIN] = callback;
  } else if (which >= GLU_NURBS_BEGIN_DATA && which <= GLU_NURBS_END_DATA) {
    nurbs->callbacks.with_data[which - GLU_NURBS_BEGIN_DATA] = callback;
  } else {
    nurbs->report(GLU_INVALID_ENUM);
  }
}

void GLAPIENTRY gluNurbsCallbackData(GLUnurbs* nurbs, GLvoid* data) {
  if (nurbs != nullptr) nurbs->callbacks.data = data;
}

void GLAPIENTRY gluNurbsCallbackDataEXT(GLUnurbs* nurbs, GLvoid* data) {
  if (nurbs != nullptr) nurbs->callbacks.data = data;
}
