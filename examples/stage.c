#include "stage.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glu.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool condition, const char* problem) {
  if (condition) return;
  fprintf(stderr, "%s\n", problem);
  exit(EXIT_FAILURE);
}

static void make_context(bool modern, bool es) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  require(eglInitialize(display, NULL, NULL), "no surfaceless EGL (Debian: libegl-mesa0)");

  /* clang-format off */
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                           EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, modern ? 3 : 1,
                            EGL_CONTEXT_MINOR_VERSION, modern && !es ? 3 : 0, EGL_NONE};
  /* clang-format on */
  const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
  EGLConfig config = NULL;
  EGLint count = 0;
  eglChooseConfig(display, wanted, &config, 1, &count);
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  require(context != EGL_NO_CONTEXT && eglMakeCurrent(display, surface, surface, context),
          "EGL cannot make a context");
}

Stage open_stage(int argc, char** argv, bool modern) {
  const char* usage = modern ? "usage: example_ported OUT.png [--unlit] [--untrimmed] [--es]"
                             : "usage: example_legacy OUT.png [--unlit] [--untrimmed]";
  require(argc >= 2 && argv[1][0] != '-', usage);
  Stage stage = {.file = argv[1]};
  for (int i = 2; i < argc; ++i) {
    bool* option = NULL;
    if (strcmp(argv[i], "--es") == 0 && modern) option = &stage.es;
    if (strcmp(argv[i], "--unlit") == 0) option = &stage.unlit;
    if (strcmp(argv[i], "--untrimmed") == 0) option = &stage.untrimmed;
    require(option != NULL, usage);
    *option = true;
  }
  make_context(modern, stage.es);
  return stage;
}

void save_stage(const Stage* stage) {
  static GLubyte drawn[HEIGHT][WIDTH][4], halved[HEIGHT / 2][WIDTH / 2][4];
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, drawn);
  const GLint error = gluScaleImage(GL_RGBA, WIDTH, HEIGHT, GL_UNSIGNED_BYTE, drawn, WIDTH / 2,
                                    HEIGHT / 2, GL_UNSIGNED_BYTE, halved);
  require(error == 0 && glGetError() == GL_NO_ERROR, "GL reported an error");
  stbi_flip_vertically_on_write(true);
  require(stbi_write_png(stage->file, WIDTH / 2, HEIGHT / 2, 4, halved, 0),
          "cannot write the file");
}

void show_stage(const Stage* stage, void (*draw)(bool lit)) {
  draw(!stage->unlit);
  save_stage(stage);
}
