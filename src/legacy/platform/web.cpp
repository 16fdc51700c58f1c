// In a browser the library sees none of the page's calls, and asks at each of its own.
#ifdef __EMSCRIPTEN__
#include <GL/glux_legacy.h>
#include <emscripten/html5_webgl.h>

#include "legacy/platform/current.hpp"

namespace glung::legacy {

const void* current_handle() {
  return driver::as_pointer(emscripten_webgl_get_current_context());
}

// The browser shows a canvas whenever the program has returned to it.
void show_back_buffer() {}

gl::Address system_function(const char* name) {
  return gl::find_in_system(name);
}

bool sees_every_call() {
  return false;
}

}  // namespace glung::legacy

// With these two defined here, Emscripten's are not linked. GLU asks the first.
extern "C" GLUXlegacyproc eglGetProcAddress(const char* name) {
  return gluxLegacyGetProcAddress(name);
}

extern "C" GLUXlegacyproc glfwGetProcAddress(const char* name) {
  return gluxLegacyGetProcAddress(name);
}

// SDL 2 brings its own, which asks eglGetProcAddress.
extern "C" [[gnu::weak]] GLUXlegacyproc SDL_GL_GetProcAddress(const char* name) {
  return gluxLegacyGetProcAddress(name);
}
#endif
