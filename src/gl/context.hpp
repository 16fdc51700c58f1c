// What kind of GL context is current on this thread.
#pragma once

#include <optional>

namespace glung::gl {

enum class Profile { compatibility, core, embedded };

struct Version {
  int major, minor;
  bool is_embedded;

  bool at_least(int wanted_major, int wanted_minor) const {
    return major > wanted_major || (major == wanted_major && minor >= wanted_minor);
  }
};

struct Context : Version {
  Profile profile;
};

// Nothing if there is no context, or no GL. They raise no GL error.
std::optional<Version> current_version();
std::optional<Context> current_context();

}  // namespace glung::gl
