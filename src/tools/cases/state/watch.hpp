// Sees the GL state that a library changes behind its caller's back.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "tools/harness/opengl.hpp"
#include "tools/harness/trace.hpp"

namespace glung::cases {

// Its values are the state's enum, and then what that state has become.
inline constexpr std::string_view state_event = "state left";

// Watches all that glGet tells of GL 1.2, the first light, the material, the bound objects and the
// bound texture's parameters, and puts them back when it ends. It must not live inside a Spy. It
// does nothing without a compatibility context, or while a library is timed.
class StateWatch {
 public:
  // The calls have a right to change the state that is `exempt`.
  explicit StateWatch(std::vector<GLenum> exempt = {}, GLenum texture = GL_TEXTURE_2D);
  ~StateWatch();
  StateWatch(const StateWatch&) = delete;
  StateWatch& operator=(const StateWatch&) = delete;

  // Logs an error that GL still holds, and the first few changes. A right library has neither.
  void log_changes(harness::Trace& trace) const;

 private:
  std::vector<GLenum> exempt_;
  GLenum texture_;
  GLint depth_ = 0;
  std::array<GLint, 3> matrix_depths_{};
  std::vector<float> before_;  // empty if it does nothing
};

}  // namespace glung::cases
