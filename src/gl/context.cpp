#include "gl/context.hpp"

#include <string_view>

#include "gl/api.hpp"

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
  GLint bits = 0;
  if (context.at_least(3, 2)) {
    GL(glGetIntegerv)(GL_CONTEXT_PROFILE_MASK, &bits);
    return (bits & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
  }
  // Before profiles, 3.0 dropped it by a flag, and 3.1 unless an extension brought it back.
  GL(glGetIntegerv)(GL_CONTEXT_FLAGS, &bits);
  if ((bits & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0) return true;
  if (!context.at_least(3, 1)) return false;
  GLint count = 0;
  GL(glGetIntegerv)(GL_NUM_EXTENSIONS, &count);
  for (GLint i = 0; i < count; ++i) {
    const auto* name = reinterpret_cast<const char*>(GL(glGetStringi)(GL_EXTENSIONS, i));
    if (name != nullptr && std::string_view(name) == "GL_ARB_compatibility") return false;
  }
  return true;
}

}  // namespace

std::optional<Version> current_version() {
  const auto* text = reinterpret_cast<const char*>(GL(glGetString)(GL_VERSION));
  if (text == nullptr) return std::nullopt;

  // "4.5 (Core Profile) Mesa 22.3.6", or "OpenGL ES 3.2 Mesa 22.3.6". It is read for each call, so
  // it is not measured first.
  const bool is_embedded = *text == 'O' && std::string_view(text).starts_with("OpenGL ES");
  while (*text != '\0' && !is_digit(*text)) ++text;
  const int major = take_number(text);
  if (*text == '.') ++text;
  return Version{major, take_number(text), is_embedded};
}

std::optional<Context> current_context() {
  const auto version = current_version();
  if (!version) return std::nullopt;
  if (version->is_embedded) return Context{*version, Profile::embedded};
  return Context{*version, lacks_fixed_pipeline(*version) ? Profile::core : Profile::compatibility};
}

}  // namespace glung::gl
