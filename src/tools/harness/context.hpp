// An off-screen GL context. A program links one back end: OSMesa, surfaceless EGL or WGL.
#pragma once

#include <memory>

#include "tools/harness/trace.hpp"

namespace glung::harness {

enum class Profile { compatibility, core_3_3, es_1, es_2, es_3 };

// RGBA with depth, current on this thread for as long as it lives.
class Context {
 public:
  // Throws std::runtime_error if the driver refuses.
  explicit Context(Profile profile = Profile::compatibility, int width = 64, int height = 64);
  ~Context();

  // OSMesa has no ES, and WGL here only the first. Newer drivers lack ES 1.
  static bool supports(Profile profile);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The pixels of the current context's viewport.
Picture read_picture();

}  // namespace glung::harness
