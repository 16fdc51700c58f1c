// What kind of GL context is current on this thread.
#pragma once

#include <optional>

namespace glung::gl {

enum class Profile { compatibility, core, embedded };

struct Context {
  int major, minor;
  Profile profile;

  bool at_least(int wanted_major, int wanted_minor) const {
    return major > wanted_major || (major == wanted_major && minor >= wanted_minor);
  }
};

// Nothing if there is no context, or no GL. Raises no GL error.
std::optional<Context> current_context();

}  // namespace glung::gl
