// What kind of GL context is current on this thread. Finding out raises no GL error.
#pragma once

namespace glung::gl {

enum class Profile { compatibility, core, embedded };

struct Version {
  Version();

  bool exists() const { return major > 0; }  // Not if there is no context, or no GL.
  bool at_least(int wanted_major, int wanted_minor) const {
    return major > wanted_major || (major == wanted_major && minor >= wanted_minor);
  }

  int major = 0;
  int minor = 0;
  bool is_embedded = false;
};

struct Context : Version {
  Context();

  Profile profile;
};

}  // namespace glung::gl
