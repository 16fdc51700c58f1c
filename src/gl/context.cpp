#include "gl/context.hpp"

#include <charconv>
#include <string_view>

#include "gl/api.hpp"

namespace glung::gl {
namespace {

bool lacks_fixed_pipeline(const Context& context) {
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

std::optional<Context> current_context() {
  const auto* text = reinterpret_cast<const char*>(GL(glGetString)(GL_VERSION));
  if (text == nullptr) return std::nullopt;

  // "4.5 (Core Profile) Mesa 22.3.6", or "OpenGL ES 3.2 Mesa 22.3.6"
  std::string_view version = text;
  const bool embedded = version.starts_with("OpenGL ES");
  while (!version.empty() && (version[0] < '0' || version[0] > '9')) version.remove_prefix(1);
  Context context = {0, 0, embedded ? Profile::embedded : Profile::compatibility};
  const char* const end = version.data() + version.size();
  const char* const dot = std::from_chars(version.data(), end, context.major).ptr;
  if (dot != end) std::from_chars(dot + 1, end, context.minor);

  if (!embedded && lacks_fixed_pipeline(context)) context.profile = Profile::core;
  return context;
}

}  // namespace glung::gl
