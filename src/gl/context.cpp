#include "gl/context.hpp"

#include <algorithm>
#include <string_view>

#include "gl/api.hpp"
#include "gl/state.hpp"

namespace glung::gl {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

int take_number(const char*& text) {
  int number = 0;
  for (; is_digit(*text) && number < 100; ++text) number = 10 * number + (*text - '0');
  return number;
}

bool lacks_fixed_pipeline(const Version& context) {
  if (!context.at_least(3, 0)) return false;
  if (context.at_least(3, 2)) {
    return (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
  }
  // Before profiles, 3.0 dropped it by a flag, and 3.1 unless an extension brought it back.
  if ((integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0) return true;
  if (!context.at_least(3, 1)) return false;
  const GLint count = integer(GL_NUM_EXTENSIONS);
  for (GLint i = 0; i < count; ++i) {
    const auto* name = reinterpret_cast<const char*>(GL(glGetStringi)(GL_EXTENSIONS, i));
    if (name != nullptr && std::string_view(name) == "GL_ARB_compatibility") return false;
  }
  return true;
}

}  // namespace

// "4.5 (Core Profile) Mesa 22.3.6", or "OpenGL ES 3.2 Mesa 22.3.6". Even measuring the text would
// show in the time for a tiny image.
Version::Version() {
  const auto* text = reinterpret_cast<const char*>(GL(glGetString)(GL_VERSION));
  if (text == nullptr) return;
  is_embedded = !is_digit(*text) && std::string_view(text).starts_with("OpenGL ES");
  while (*text != '\0' && !is_digit(*text)) ++text;
  major = std::max(take_number(text), 1);
  if (*text == '.') minor = take_number(++text);
}

Context::Context()
    : profile(is_embedded                   ? Profile::embedded
              : lacks_fixed_pipeline(*this) ? Profile::core
                                            : Profile::compatibility) {}

}  // namespace glung::gl
