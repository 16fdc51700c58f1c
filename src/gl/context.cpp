#include "gl/context.hpp"

#include "gl/api.hpp"
#include "gl/state.hpp"

namespace glung::gl {
namespace {

const char* string_of(unsigned name) {
  return reinterpret_cast<const char*>(GL(glGetString)(name));
}

bool lacks_fixed_pipeline(const Version& context) {
  if (!context.at_least(3, 0)) return false;
  if (context.at_least(3, 2)) {
    return (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
  }
  // Before profiles, 3.0 dropped it by a flag, and 3.1 unless an extension brought it back.
  if ((integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0) return true;
  return context.at_least(3, 1) && !lists_extension("GL_ARB_compatibility");
}

}  // namespace

bool lists_extension(std::string_view wanted) {
  const GLint count = integer(GL_NUM_EXTENSIONS);
  for (GLint i = 0; i < count; ++i) {
    const auto* name = reinterpret_cast<const char*>(GL(glGetStringi)(GL_EXTENSIONS, i));
    if (name != nullptr && name == wanted) return true;
  }
  return false;
}

Version::Version() : Version(string_of) {}

Context::Context()
    : profile(is_embedded                   ? Profile::embedded
              : lacks_fixed_pipeline(*this) ? Profile::core
                                            : Profile::compatibility) {}

}  // namespace glung::gl
