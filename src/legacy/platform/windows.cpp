// On Windows the library sees none of the window system's calls, and asks at each of its own.
#ifdef _WIN32
#define NOGDI  // Otherwise wglGetProcAddress is declared as imported.
#include <windows.h>

#include <GL/glux_legacy.h>

#include "legacy/platform/current.hpp"

namespace glung::legacy {

const void* current_handle() {
  using Ask = void*(WINAPI*)();
  static const auto ask_windows = reinterpret_cast<Ask>(gl::find_in_system("wglGetCurrentContext"));
  if (const void* const handle = ask_windows == nullptr ? nullptr : ask_windows()) return handle;

  const HMODULE angle = GetModuleHandleW(L"libEGL.dll");
  const auto ask = reinterpret_cast<gl::Address>(
      angle ? GetProcAddress(angle, "eglGetCurrentContext") : nullptr);
  return ask == nullptr ? nullptr : reinterpret_cast<Ask>(ask)();
}

// A program that asks for ES here was written for it.
void show_back_buffer() {}

gl::Address system_function(const char* name) {
  return gl::find_in_system(name);
}

bool sees_every_call() {
  return false;
}

}  // namespace glung::legacy

// A program reaches all that came after GL 1.1 through this.
extern "C" EXPORT GLUXlegacyproc WINAPI wglGetProcAddress(const char* name) {
  const bool is_gl = name != nullptr && name[0] == 'g';
  return is_gl ? gluxLegacyGetProcAddress(name) : glung::gl::find_in_system(name);
}
#endif
