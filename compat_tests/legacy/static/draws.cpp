// Linked statically, the library gathers only once the program has said where its frames end.
#include <GL/glux_legacy.h>

#include <cstdio>
#include <cstdlib>

#include "legacy/window.hpp"

using namespace glung::test;

int main() {
  int failures = 0;
  for (const Api api : {Api::core, Api::es}) {
    const auto check = [&](const char* what, bool holds) {
      if (!holds) std::printf("%s: not so that %s\n", name_of(api), what);
      failures += !holds;
    };
    const Window window(api);
    window.swap();
    paint(red);
    check("a primitive is drawn at once", drivers_pixel() == red);
    gluxLegacyEndFrame();
    paint(green);
    check("a primitive is gathered", drivers_pixel() == red);
    gluxLegacyEndFrame();
    check("the frame's end draws it", drivers_pixel() == green);
    check("there is no error", glGetError() == GL_NO_ERROR);
  }

  // By then the thread's own variables have been destroyed.
  static const Window& last = *new Window(Api::core);
  paint(red);
  std::atexit([] {
    last.make_current();
    paint(blue);
    if (pixel_at() != blue)
      std::puts("nothing is drawn at exit"), std::fflush(stdout), std::_Exit(1);
  });
  return failures;
}
