// Linked statically, the library gathers only once the program has said where its frames end.
#include <GL/glux_legacy.h>

#include <cstdio>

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
  return failures;
}
