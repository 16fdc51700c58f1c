#include "legacy/window.hpp"

#include <EGL/eglext.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "base/real_dlsym.hpp"

namespace glung::test {
namespace {

EGLDisplay display() {
  static EGLDisplay opened = [] {
    EGLDisplay found = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(found, nullptr, nullptr)) throw std::runtime_error("no surfaceless EGL");
    return found;
  }();
  return opened;
}

bool driver_has_fixed_pipeline() {
  DRIVER(glLoadIdentity)();
  return DRIVER(glGetError)() == GL_NO_ERROR;
}

}  // namespace

const char* name_of(Api api) {
  return std::array{"compatibility", "core", "ES", "converted"}[static_cast<int>(api)];
}

Window::Window(Api api, const Window* shares_with) : api_(api) {
  const EGLint kind = api == Api::es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT;
  const EGLint wanted[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           kind,
                           EGL_ALPHA_SIZE,
                           8,
                           EGL_DEPTH_SIZE,
                           24,
                           EGL_STENCIL_SIZE,
                           8,
                           EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display(), wanted, &config, 1, &count);

  const int asked = std::array{10, 33, 30, 21}[static_cast<int>(api)];
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, asked / 10, EGL_CONTEXT_MINOR_VERSION,
                            asked % 10, EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
  eglBindAPI(api == Api::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  context_ = eglCreateContext(display(), config,
                              shares_with ? shares_with->context_ : EGL_NO_CONTEXT, version);
  surface_ = eglCreatePbufferSurface(display(), config, size);
  make_current();
  if (driver_has_fixed_pipeline() != (api == Api::compatibility))
    throw std::runtime_error("the driver's context is not of the profile that was asked for");
  DRIVER(glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

Window::~Window() {
  if (eglGetCurrentContext() == context_)
    eglMakeCurrent(display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display(), context_);
  eglDestroySurface(display(), surface_);
}

void Window::make_current() const {
  eglBindAPI(api_ == Api::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  if (!eglMakeCurrent(display(), surface_, surface_, context_))
    throw std::runtime_error("EGL cannot make a context");
}

void Window::swap() const {
  eglSwapBuffers(display(), surface_);
}

void* drivers_function(const char* name) {
  static void* const library = dlopen("libOpenGL.so.0", RTLD_LAZY);
  return real_dlsym()(library, name);
}

Pixels read_window() {
  Pixels pixels(Window::side * Window::side);
  glReadPixels(0, 0, Window::side, Window::side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

Rgba pixel_at(int x, int y) {
  Rgba pixel{};
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  return pixel;
}

Rgba drivers_pixel() {
  Rgba pixel{};
  DRIVER(glReadPixels)(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  return pixel;
}

void paint(Rgba colour) {
  glColor4ubv(colour.data());
  glRectf(-1, -1, 1, 1);
}

Difference::Difference(const Pixels& expected, const Pixels& actual) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    bool is_off = false;
    for (int k = 0; k < 4; ++k) is_off |= std::abs(expected[i][k] - actual[i][k]) > 8;
    drawn += expected[i] != unpainted;
    wrong += is_off;
  }
}

void save_pictures(const std::string& name, const Pixels& expected, const Pixels& actual) {
  const char* const folder = std::getenv("GLU_NG_TEST_PICTURES");
  if (folder == nullptr) return;
  std::ofstream file(folder + ("/" + name) + ".ppm", std::ios::binary);
  file << "P6 " << 2 * Window::side << ' ' << Window::side << " 255\n";
  for (int y = Window::side - 1; y >= 0; --y) {
    for (int x = 0; x < 2 * Window::side; ++x) {
      const Rgba pixel =
          (x < Window::side ? expected : actual)[y * Window::side + x % Window::side];
      file << pixel[0] << pixel[1] << pixel[2];
    }
  }
}

}  // namespace glung::test
