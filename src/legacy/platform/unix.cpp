// Finds the system's GL, GLX and EGL, and watches the calls that end a frame or change the context.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include "legacy/platform/unix.hpp"

#include <GL/glux_legacy.h>
#include <link.h>

#include "base/real_dlsym.hpp"
#include "legacy/platform/tally.hpp"

namespace glung::legacy {
namespace {

// The definition that comes after ours, or else that of a library which was loaded privately.
gl::Address exported(const char* name) {
  void* address = real_dlsym()(RTLD_NEXT, name);
  for (const char* file : {"libOpenGL.so.0", "libGL.so.1", "libGLX.so.0", "libEGL.so.1",
                           "libOSMesa.so.8", "libGLESv2.so.2"}) {
    if (address != nullptr) break;
    if (void* const library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD))
      address = real_dlsym()(library, name);
  }
  return reinterpret_cast<gl::Address>(address);
}

struct WindowSystem {
  const char* get_current_context;
  const char* get_proc_address;
};

constexpr WindowSystem window_systems[] = {{"glXGetCurrentContext", "glXGetProcAddressARB"},
                                           {"eglGetCurrentContext", "eglGetProcAddress"},
                                           {"OSMesaGetCurrentContext", "OSMesaGetProcAddress"}};

// How many times the process has loaded a library.
unsigned long long count_of_loads() {
  unsigned long long count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* out) {
        *static_cast<unsigned long long*>(out) = info->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

void flush_current() {
  Context* const c = current();
  if (c != nullptr && !c->open_run) c->flush();
}

template <gl::Name name, class... Args>
int change_context(Args... args) {
  flush_current();
  const int result = call_system<name>(args...);
  this_thread.is_told_of_changes = false;
  find_current();
  this_thread.is_told_of_changes = sees_every_call();
  return result;
}

void end_frame() {
  TALLY(swap, 0);
  flush_current();
  if (this_thread.context && this_thread.is_told_of_changes)
    this_thread.context->sees_frames_end = true;
}

template <gl::Name lookup>
gl::Address look_up(const char* name) {
  if (const gl::Address own = name == nullptr ? nullptr : own_function(name)) return own;
  const auto address = call_system<lookup, gl::Address>(name);
  const std::string_view text = name == nullptr ? "" : name;
  const bool is_gl = text.starts_with("gl") && !text.starts_with("glX");
  if (address != nullptr && is_gl) has_unseen_commands = true;
  return address;
}

}  // namespace

const void* current_handle() {
  using Ask = Handle (*)();
  static constinit thread_local std::array<Ask, std::size(window_systems)> asks = {};
  static constinit thread_local unsigned long long loads_seen = 0;
  const auto ask_each = []() -> Handle {
    for (const Ask ask : asks) {
      if (const Handle handle = ask == nullptr ? nullptr : ask()) return handle;
    }
    return nullptr;
  };
  if (const Handle handle = ask_each()) return handle;

  // Looking for a library is slow, and some programs make many calls before they have a context.
  const unsigned long long loads = count_of_loads();
  if (std::exchange(loads_seen, loads) == loads) return nullptr;
  std::ranges::transform(window_systems, asks.begin(), [](const WindowSystem& system) {
    return reinterpret_cast<Ask>(exported(system.get_current_context));
  });
  return ask_each();
}

void show_back_buffer() {
  constexpr int egl_draw = 0x3059;
  if (const XID drawable = call_system<"glXGetCurrentDrawable", XID>()) {
    call_system<"glXSwapBuffers", void>(call_system<"glXGetCurrentDisplay", Handle>(), drawable);
  } else {
    call_system<"eglSwapBuffers">(call_system<"eglGetCurrentDisplay", Handle>(),
                                  call_system<"eglGetCurrentSurface", Handle>(egl_draw));
  }
}

gl::Address system_function(const char* name) {
  gl::Address address = exported(name);
  for (const WindowSystem& system : window_systems) {
    if (address != nullptr) break;
    // GLX's makes up a function for any name, and so must not be asked for EGL's.
    if (name[0] != 'g' && system.get_proc_address[0] != name[0]) continue;
    const gl::Address lookup = exported(system.get_proc_address);
    if (lookup != nullptr) address = reinterpret_cast<gl::Address (*)(const char*)>(lookup)(name);
  }
  return address;
}

bool sees_every_call() {
  // Only the shared library has a dlsym, and that works only ahead of the C library's.
  static const bool is_first = [] {
    Dl_info first{}, own{};
    return dladdr(real_dlsym()(RTLD_DEFAULT, "dlsym"), &first) != 0 &&
           dladdr(&has_unseen_commands, &own) != 0 && first.dli_fbase == own.dli_fbase;
  }();
  return is_first;
}

extern "C" {

EXPORT int glXMakeCurrent(Handle display, XID drawable, Handle context) {
  return change_context<"glXMakeCurrent">(display, drawable, context);
}

EXPORT int glXMakeContextCurrent(Handle display, XID draw, XID read, Handle context) {
  return change_context<"glXMakeContextCurrent">(display, draw, read, context);
}

EXPORT int eglMakeCurrent(Handle display, Handle draw, Handle read, Handle context) {
  return change_context<"eglMakeCurrent">(display, draw, read, context);
}

EXPORT int eglReleaseThread() {
  return change_context<"eglReleaseThread">();
}

EXPORT void glXSwapBuffers(Handle display, XID drawable) {
  end_frame();
  call_system<"glXSwapBuffers", void>(display, drawable);
}

EXPORT int eglSwapBuffers(Handle display, Handle surface) {
  end_frame();
  return call_system<"eglSwapBuffers">(display, surface);
}

EXPORT void glXWaitGL() {
  flush_current();
  call_system<"glXWaitGL", void>();
}

EXPORT int eglWaitGL() {
  flush_current();
  return call_system<"eglWaitGL">();
}

EXPORT int eglWaitClient() {
  flush_current();
  return call_system<"eglWaitClient">();
}

EXPORT void glXDestroyContext(Handle display, Handle context) {
  forget_context(context);
  call_system<"glXDestroyContext", void>(display, context);
}

EXPORT int eglDestroyContext(Handle display, Handle context) {
  forget_context(context);
  return call_system<"eglDestroyContext">(display, context);
}

EXPORT gl::Address glXGetProcAddressARB(const char* name) {
  return look_up<"glXGetProcAddressARB">(name);
}

EXPORT gl::Address glXGetProcAddress(const char* name) {
  return look_up<"glXGetProcAddressARB">(name);
}

EXPORT gl::Address eglGetProcAddress(const char* name) {
  return look_up<"eglGetProcAddress">(name);
}

// From x_fonts.cpp.
EXPORT void glXUseXFont(XID font, int first, int count, int first_list);

}  // extern "C"

gl::Address own_function(std::string_view name) {
#define OWN(function) \
  if (name == #function) return reinterpret_cast<gl::Address>(function)
  OWN(glXMakeCurrent);
  OWN(glXMakeContextCurrent);
  OWN(glXSwapBuffers);
  OWN(glXWaitGL);
  OWN(glXCreateContext);
  OWN(glXCreateNewContext);
  OWN(glXCreateContextAttribsARB);
  OWN(glXDestroyContext);
  OWN(glXGetProcAddress);
  OWN(glXGetProcAddressARB);
  OWN(glXUseXFont);
  OWN(eglMakeCurrent);
  OWN(eglReleaseThread);
  OWN(eglSwapBuffers);
  OWN(eglWaitGL);
  OWN(eglWaitClient);
  OWN(eglCreateContext);
  OWN(eglQueryContext);
  OWN(eglBindAPI);
  OWN(eglChooseConfig);
  OWN(eglDestroyContext);
  OWN(eglGetProcAddress);
#undef OWN
  return own_command(name);
}

}  // namespace glung::legacy
#endif
