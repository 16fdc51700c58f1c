#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdexcept>

#include "tools/harness/context.hpp"

namespace glung::harness {
namespace {

EGLDisplay display() {
  static EGLDisplay opened = [] {
    EGLDisplay found = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(found, nullptr, nullptr)) {
      throw std::runtime_error("surfaceless EGL is not available (Debian: libegl-mesa0)");
    }
    return found;
  }();
  return opened;
}

}  // namespace

struct Context::State {
  EGLDisplay display = harness::display();
  EGLSurface surface = EGL_NO_SURFACE;
  EGLContext context = EGL_NO_CONTEXT;

  ~State() {
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
  }
};

Context::Context(Profile profile, int width, int height) : state_(std::make_unique<State>()) {
  const bool es = profile >= Profile::es_1;
  const EGLint wanted[] = {
      EGL_SURFACE_TYPE,
      EGL_PBUFFER_BIT,
      EGL_RENDERABLE_TYPE,
      !es                        ? EGL_OPENGL_BIT
      : profile == Profile::es_1 ? EGL_OPENGL_ES_BIT
                                 : EGL_OPENGL_ES2_BIT,
      EGL_RED_SIZE,
      8,
      EGL_ALPHA_SIZE,
      8,
      EGL_DEPTH_SIZE,
      24,
      EGL_NONE,
  };
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(state_->display, wanted, &config, 1, &count);

  // Version 3.3 is a core profile unless another is asked for.
  const EGLint version[] = {
      EGL_CONTEXT_MAJOR_VERSION,
      profile == Profile::compatibility || profile == Profile::es_1 ? 1
      : profile == Profile::es_2                                    ? 2
                                                                    : 3,
      EGL_CONTEXT_MINOR_VERSION,
      profile == Profile::core_3_3 ? 3 : 0,
      EGL_NONE,
  };
  const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  state_->context = eglCreateContext(state_->display, config, EGL_NO_CONTEXT, version);
  state_->surface = eglCreatePbufferSurface(state_->display, config, size);
  if (state_->context == EGL_NO_CONTEXT ||
      !eglMakeCurrent(state_->display, state_->surface, state_->surface, state_->context)) {
    throw std::runtime_error("EGL cannot make a context");
  }
}

Context::~Context() {
  eglMakeCurrent(state_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

bool Context::supports(Profile profile) try {
  if (profile == Profile::es_1) const Context trial(profile);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace glung::harness
