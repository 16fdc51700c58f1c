// What kind of GL context is current on this thread. Finding out raises no GL error.
#pragma once

#include "gl/version.hpp"

namespace glung::gl {

enum class Profile { compatibility, core, embedded };

struct Context : Version {
  Context();

  Profile profile;
};

}  // namespace glung::gl
