#pragma once

#include <string>
#include <utility>

#include "nurbs/outcome.hpp"

namespace glung::test {

// An object that is set up for steps of a tenth, for calls that a script cannot hold.
class Object {
 public:
  Object() : spy_(trace_) { take(by_steps(10)); }
  ~Object() { ours().gluDeleteNurbsRenderer(nurbs); }

  void take(const Steps& steps) const {
    for (const Step& step : steps) Nurbs::take(step, ours(), nurbs);
  }

  // The events since the last look.
  std::string seen() {
    std::string text;
    for (const harness::Event& event : std::exchange(trace_, {})) text += to_text(event);
    return text;
  }

  bool still_works() {
    take(as_surface(flat_patch()));
    const std::string text = seen();
    return text.find("vertex") != std::string::npos && text.find("error") == std::string::npos;
  }

  GLUnurbs* const nurbs = ours().gluNewNurbsRenderer();

 private:
  harness::Trace trace_;
  harness::Spy spy_;
};

inline std::string error(GLenum code) {
  return "error(" + std::to_string(code) + ")";
}

}  // namespace glung::test
