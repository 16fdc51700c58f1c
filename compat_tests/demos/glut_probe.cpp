// Preloaded into a GLUT program, this takes the place of its main loop. It draws a steady frame,
// saves the window as PROBE_PICTURE and, with PROBE_SECONDS, times further frames for that long. It
// prints the driver's own version, and the best time for a frame in seconds.
#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

void draw_frame() {
  glutPostRedisplay();
  glutMainLoopEvent();
  glFinish();
}

void save_window(const char* path) {
  const int width = glutGet(GLUT_WINDOW_WIDTH), height = glutGet(GLUT_WINDOW_HEIGHT);
  XImage* const image = XGetImage(glXGetCurrentDisplay(), glXGetCurrentDrawable(), 0, 0, width,
                                  height, AllPlanes, ZPixmap);
  std::FILE* const file = std::fopen(path, "wb");
  std::fprintf(file, "P6\n%d %d\n255\n", width, height);
  for (int i = 0; i < width * height; ++i) {
    const unsigned long pixel = XGetPixel(image, i % width, i / width);
    for (const int shift : {16, 8, 0}) std::fputc(static_cast<int>(pixel >> shift & 255), file);
  }
  std::fclose(file);
}

double best_frame_time(double patience) {
  using Clock = std::chrono::steady_clock;
  const auto since = [](Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  };
  double best = 1e9;
  for (const auto start = Clock::now(); since(start) < patience;) {
    const auto before = Clock::now();
    for (int frame = 0; frame < 3; ++frame) draw_frame();
    best = std::min(best, since(before) / 3);
  }
  return best;
}

}  // namespace

extern "C" {

int glutGet(GLenum name) {
  return name == GLUT_ELAPSED_TIME ? 1000 : NEXT(glutGet)(name);
}

void glutTimerFunc(unsigned /*milliseconds*/, void (* /*callback*/)(int), int /*value*/) {}
void srand(unsigned /*seed*/) noexcept {}
void srandom(unsigned /*seed*/) noexcept {}

void glutMainLoop() {
  // With no window manager, a window starts just off the screen, where it cannot be read.
  XMoveWindow(glXGetCurrentDisplay(), glXGetCurrentDrawable(), 0, 0);
  XSync(glXGetCurrentDisplay(), False);
  for (int frame = 0; frame < 3; ++frame) draw_frame();
  save_window(std::getenv("PROBE_PICTURE"));
  const char* const seconds = std::getenv("PROBE_SECONDS");
  const double time = seconds == nullptr ? 0 : best_frame_time(std::atof(seconds));
  std::printf("\nPROBE %g %s\n", time, NEXT(glGetString)(GL_VERSION));
  std::fflush(stdout);
  _exit(0);
}

}  // extern "C"
