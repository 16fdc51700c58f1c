// Preloaded into a program, this makes its animation repeatable: the seed is fixed and the clock
// moves only from frame to frame. At frame STILL_FRAME it writes STILL_PICTURE and ends the
// program.
#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <vector>

namespace {

constexpr long frames_per_second = 25;
long frames = 0;

// Looked up when needed, so that this library brings no GL into a program.
template <class Function>
Function* next(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

#define NEXT(name) next<decltype(name)>(#name)

void write_picture(const char* path) {
  GLint viewport[4] = {};
  NEXT(glGetIntegerv)(GL_VIEWPORT, viewport);
  const auto [x, y, width, height] = viewport;
  const std::size_t row_size = std::size_t{4} * width;  // ES reads no RGB.
  std::vector<char> pixels(row_size * height);
  NEXT(glPixelStorei)(GL_PACK_ALIGNMENT, 1);
  NEXT(glReadPixels)(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());

  // Under glu-run --core or --es, this proves that the driver has no fixed pipeline.
  const std::string_view version = reinterpret_cast<const char*>(NEXT(glGetString)(GL_VERSION));
  const bool is_legacy = version.find("Compatibility") != version.npos;
  if (is_legacy && std::getenv("GLUX_LEGACY_CONTEXT") != nullptr) _exit(3);

  std::FILE* file = std::fopen(path, "wb");
  if (file == nullptr) return std::perror(path);
  std::fprintf(file, "P6\n%d %d\n255\n", width, height);
  for (int row = height - 1; row >= 0; --row) {
    for (std::size_t at = 0; at < row_size; at += 4)
      std::fwrite(&pixels[row * row_size + at], 1, 3, file);
  }
  std::fclose(file);
}

void count_frame() {
  const char* last = std::getenv("STILL_FRAME");
  if (last != nullptr && ++frames == std::atol(last)) {
    write_picture(std::getenv("STILL_PICTURE"));
    _exit(0);
  }
}

}  // namespace

extern "C" {

time_t time(time_t* out) noexcept {
  const time_t now = 1'000'000'000 + frames / frames_per_second;
  if (out != nullptr) *out = now;
  return now;
}

int gettimeofday(timeval* out, void* /*zone*/) noexcept {
  *out = {time(nullptr), frames % frames_per_second * (1'000'000 / frames_per_second)};
  return 0;
}

void srand(unsigned /*seed*/) noexcept {}
void srandom(unsigned /*seed*/) noexcept {}

void glXSwapBuffers(Display* display, GLXDrawable drawable) {
  count_frame();
  NEXT(glXSwapBuffers)(display, drawable);
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
  count_frame();
  return NEXT(eglSwapBuffers)(display, surface);
}

}  // extern "C"
