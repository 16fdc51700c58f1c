#include "tools/harness/context.hpp"
#include "tools/harness/spy.hpp"

#include <windows.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

// Windows has no library to link for the functions past GL 1.1.
#define FROM_DRIVER(name, parameters, arguments)                                          \
  extern "C" void name parameters {                                                       \
    using glung::harness::Spy;                                                            \
    static const auto real = reinterpret_cast<decltype(&name)>(Spy::real_address(#name)); \
    real arguments;                                                                       \
  }

FROM_DRIVER(glGenFramebuffers, (GLsizei n, GLuint* names), (n, names))
FROM_DRIVER(glGenRenderbuffers, (GLsizei n, GLuint* names), (n, names))
FROM_DRIVER(glDeleteFramebuffers, (GLsizei n, const GLuint* names), (n, names))
FROM_DRIVER(glDeleteRenderbuffers, (GLsizei n, const GLuint* names), (n, names))
FROM_DRIVER(glBindFramebuffer, (GLenum target, GLuint name), (target, name))
FROM_DRIVER(glBindRenderbuffer, (GLenum target, GLuint name), (target, name))
FROM_DRIVER(glRenderbufferStorage, (GLenum target, GLenum format, GLsizei width, GLsizei height),
            (target, format, width, height))
FROM_DRIVER(glFramebufferRenderbuffer, (GLenum target, GLenum place, GLenum kind, GLuint name),
            (target, place, kind, name))

namespace glung::harness {
namespace {

// A window that is not shown owns none of its pixels, so drawing goes to a framebuffer object.
void draw_off_screen(int width, int height) {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  for (const auto& [format, place] : {std::array<GLenum, 2>{GL_RGBA8, GL_COLOR_ATTACHMENT0},
                                      {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, name);
  }
  glViewport(0, 0, width, height);
}

}  // namespace

struct Context::State {
  HWND window =
      CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
  HGLRC context = nullptr;

  ~State() {
    wglDeleteContext(context);
    DestroyWindow(window);
  }
};

Context::Context(Profile profile, int width, int height) : state_(std::make_unique<State>()) {
  const HDC device = GetDC(state_->window);
  PIXELFORMATDESCRIPTOR format = {};
  format.nSize = sizeof format;
  format.nVersion = 1;
  format.dwFlags = PFD_SUPPORT_OPENGL | PFD_DRAW_TO_WINDOW | PFD_DOUBLEBUFFER;
  format.cColorBits = 24;
  SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
  if (supports(profile)) state_->context = wglCreateContext(device);
  if (state_->context == nullptr || !wglMakeCurrent(device, state_->context)) {
    throw std::runtime_error("WGL cannot make a context; under Wine, that needs a display");
  }
  if (std::atoi(reinterpret_cast<const char*>(glGetString(GL_VERSION))) < 3) {
    throw std::runtime_error(
        "this machine has no driver for OpenGL 3.0; put Mesa's opengl32.dll beside the program");
  }
  draw_off_screen(width, height);
}

Context::~Context() {
  wglMakeCurrent(nullptr, nullptr);
}

bool Context::supports(Profile profile) {
  return profile == Profile::compatibility;
}

}  // namespace glung::harness
