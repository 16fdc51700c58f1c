// With GLUX_LEGACY_CONTEXT set to "core" or "es", as glu-run sets it, a request for a legacy
// context gets a 3.3 core or an ES 3 one.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "legacy/platform/unix.hpp"

namespace glung::legacy {
namespace {

enum class Wanted { as_asked, core, es };

Wanted wanted() {
  static const Wanted choice = [] {
    const char* const value = std::getenv("GLUX_LEGACY_CONTEXT");
    const std::string_view text = value == nullptr ? "" : value;
    return text == "core" ? Wanted::core : text == "es" ? Wanted::es : Wanted::as_asked;
  }();
  return choice;
}

// How GLX or EGL spells a context's attributes. Both number the profiles alike.
struct Spelling {
  int major, minor, profile, end;
};
constexpr Spelling glx = {0x2091, 0x2092, 0x9126, 0}, egl = {0x3098, 0x30FB, 0x30FD, 0x3038};
constexpr int core_profile = 1, compatibility_profile = 2, es_profile = 4;
constexpr unsigned egl_es_api = 0x30A0, egl_gl_api = 0x30A2;

int value_in(const int* list, int name, int end, int otherwise) {
  for (; list != nullptr && *list != end; list += 2) {
    if (*list == name) return list[1];
  }
  return otherwise;
}

int version_in(const Spelling& names, const int* list) {
  return 10 * value_in(list, names.major, names.end, 1) + value_in(list, names.minor, names.end, 0);
}

bool is_to_convert(const Spelling& names, const int* list) {
  const int profile = value_in(list, names.profile, names.end, core_profile);
  return wanted() != Wanted::as_asked && profile != es_profile &&
         (version_in(names, list) < 32 || profile == compatibility_profile);
}

// A program that is told of GL 2 may turn to shaders that read the fixed pipeline's state. So it
// hears of no later version than it asked for, which toolkits check that they got.
Handle converted(Handle context, int asked_version) {
  if (context != nullptr) {
    note_conversion(context, std::clamp(asked_version, 15, 33));
  } else {
    std::fprintf(stderr, "libglux-legacy: the driver gives no %s context\n",
                 wanted() == Wanted::es ? "ES 3" : "3.3 core");
  }
  return context;
}

Handle make_glx_context(Handle display, Handle config, Handle share, int asked_version = 10) {
  const bool es = wanted() == Wanted::es;
  const int list[] = {
      glx.major, 3, glx.minor, es ? 0 : 3, glx.profile, es ? es_profile : core_profile, glx.end};
  return converted(
      call_system<"glXCreateContextAttribsARB", Handle>(display, config, share, 1, list),
      asked_version);
}

// Whether this thread has asked EGL for desktop GL, whatever it was given.
thread_local bool asked_for_gl = false;

}  // namespace

Handle glXCreateContext(Handle display, Handle visual, Handle share, int direct) {
  if (wanted() == Wanted::as_asked || visual == nullptr) {
    return call_system<"glXCreateContext", Handle>(display, visual, share, direct);
  }
  // How Xlib's XVisualInfo begins.
  struct Visual {
    Handle visual;
    XID id;
    int screen;
  };
  constexpr int glx_visual_id = 0x800B;
  const Visual& info = *static_cast<const Visual*>(visual);
  int count = 0;
  Handle* const configs = call_system<"glXGetFBConfigs", Handle*>(display, info.screen, &count);
  Handle config = nullptr;
  for (int i = 0, id = 0; i < count && config == nullptr; ++i) {
    call_system<"glXGetFBConfigAttrib">(display, configs[i], glx_visual_id, &id);
    if (static_cast<XID>(id) == info.id) config = configs[i];
  }
  std::free(configs);  // which is all that XFree does
  return make_glx_context(display, config, share);
}

Handle glXCreateNewContext(Handle display, Handle config, int type, Handle share, int direct) {
  if (wanted() != Wanted::as_asked) return make_glx_context(display, config, share);
  return call_system<"glXCreateNewContext", Handle>(display, config, type, share, direct);
}

Handle glXCreateContextAttribsARB(Handle display, Handle config, Handle share, int direct,
                                  const int* attributes) {
  if (is_to_convert(glx, attributes))
    return make_glx_context(display, config, share, version_in(glx, attributes));
  return call_system<"glXCreateContextAttribsARB", Handle>(display, config, share, direct,
                                                           attributes);
}

// A board may have no desktop GL at all, so the API and the configurations are changed too.
unsigned eglBindAPI(unsigned api) {
  asked_for_gl = api == egl_gl_api;
  return call_system<"eglBindAPI">(api) ||
         (asked_for_gl && wanted() == Wanted::es && call_system<"eglBindAPI">(egl_es_api));
}

unsigned eglChooseConfig(Handle display, const int* attributes, Handle* configs, int size,
                         int* count) {
  constexpr int renderable_type = 0x3040, gl_bit = 8, es_3_bit = 0x40;
  std::array<int, 129> list{};
  std::size_t length = 0;
  for (; attributes != nullptr && attributes[length] != egl.end && length + 2 < list.size();
       length += 2) {
    const bool is_gl = attributes[length] == renderable_type && attributes[length + 1] == gl_bit;
    list[length] = attributes[length];
    list[length + 1] = is_gl ? es_3_bit : attributes[length + 1];
  }
  list[length] = egl.end;
  return call_system<"eglChooseConfig">(display, wanted() == Wanted::es ? list.data() : attributes,
                                        configs, size, count);
}

Handle eglCreateContext(Handle display, Handle config, Handle share, const int* attributes) {
  const auto create = [&](const int* list) {
    return call_system<"eglCreateContext", Handle>(display, config, share, list);
  };
  if (!asked_for_gl || !is_to_convert(egl, attributes)) return create(attributes);
  const int version = version_in(egl, attributes);
  if (wanted() == Wanted::core)
    return converted(create(std::array{egl.major, 3, egl.minor, 3, egl.end}.data()), version);

  const int api = call_system<"eglQueryAPI">();
  call_system<"eglBindAPI">(egl_es_api);
  const Handle context = create(std::array{egl.major, 3, egl.end}.data());
  call_system<"eglBindAPI">(api);
  return converted(context, version);
}

// By this libepoxy decides which functions there are.
unsigned eglQueryContext(Handle display, Handle context, int name, int* value) {
  constexpr int client_type = 0x3097;
  const unsigned is_done = call_system<"eglQueryContext">(display, context, name, value);
  if (is_done != 0 && name == client_type && was_converted(context)) *value = egl_gl_api;
  return is_done;
}

}  // namespace glung::legacy
#endif
