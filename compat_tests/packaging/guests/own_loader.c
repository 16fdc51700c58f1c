/* A program that keeps GL's newer functions in variables of their own names, as a hand-written
 * loader does. Under GL 3.1 our library asks for the extensions one by one, and the porting API
 * makes buffers. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glu.h>
#include <dlfcn.h>
#include <stddef.h>

void (*glGetStringi)(void), (*glGenBuffers)(void);

int main(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  if (!eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, NULL))) return 2;
  glGetStringi = eglGetProcAddress("glGetStringi");
  glGenBuffers = eglGetProcAddress("glGenBuffers");

  const GLubyte pixels[16] = {0};
  GLint width = 0;
  gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH, &width);

  void* (*create)(void) = NULL;
  void (*make_current)(void*) = NULL;
  void* const program = dlopen(NULL, RTLD_LAZY);
  *(void**)&create = dlsym(program, "gluxCreateContext");
  *(void**)&make_current = dlsym(program, "gluxMakeCurrent");
  if (create != NULL) make_current(create());
  gluSphere(gluNewQuadric(), 1, 4, 4);
  return width != 1;
}
