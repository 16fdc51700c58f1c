// What kind of GL context is current on this thread. Finding out raises no GL error.
#pragma once

#include <string_view>

#include "gl/version.hpp"

namespace glung::gl {

enum class Profile { compatibility, core, embedded };

struct Context : Version {
  Context();

  Profile profile;
};

// For a context of GL 3.0, ES 3.0 or later.
bool lists_extension(std::string_view wanted);

}  // namespace glung::gl
