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

  glung::nurbs::Recorder recorder;
  glung::nurbs::Settings settings;
  glung::nurbs::Callbacks callbacks;
  ErrorCallback on_error = nullptr;
  bool auto_load = true;
  bool calls_back = false;  // GLU_NURBS_TESSELLATOR mode
};
