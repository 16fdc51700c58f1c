// The NURBS object.
#pragma once

#include <array>

#include "gl/api.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/recorder.hpp"

namespace glung::nurbs {

// In the order of GLU's values, which start at GLU_NURBS_BEGIN and again at GLU_NURBS_BEGIN_DATA.
enum class Callback { begin, vertex, normal, color, texcoord, end };

struct Callbacks {
  std::array<_GLUfuncptr, 6> plain{}, with_data{};
  void* data = nullptr;
};

}  // namespace glung::nurbs

class GLUnurbs {
 public:
  using ErrorCallback = void(GLAPIENTRY*)(GLenum);

  void report(GLenum error) const {
    if (on_error != nullptr) on_error(error);
  }

  [[nodiscard]] bool loads_matrices() const {
    using enum glung::nurbs::Method;
    return auto_load || (auto_load_suspended &&
                         (settings.method == path_length || settings.method == parametric_error));
  }

  void load(const glung::nurbs::SamplingMatrices& matrices) {
    settings.load(matrices);
    to_pixels = settings.to_sampling;
  }

  glung::nurbs::Recorder recorder;
  glung::nurbs::Settings settings;
  glung::nurbs::Callbacks callbacks;
  ErrorCallback on_error = nullptr;
  bool auto_load = true;  // as the caller reads it
  // An object method turns auto-load off and sets the matrix aside, as in Mesa. These are what a
  // later method in pixels takes up again.
  bool auto_load_suspended = false;
  glung::Matrix4f to_pixels;
  bool calls_back = false;  // GLU_NURBS_TESSELLATOR mode
  glung::nurbs::Pool pool;  // last, so that it is out of use when the rest is freed
};
