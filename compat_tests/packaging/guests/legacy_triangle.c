/* Draws a triangle in immediate mode, and prints the context's version. With an argument it asks
 * for a core context. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glu.h>
#include <stdio.h>

int main(int count, char** arguments) {
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_BIT,   EGL_RED_SIZE,    8,
                           EGL_NONE};
  const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLConfig config = NULL;
  EGLint found = 0;
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  eglChooseConfig(display, wanted, &config, 1, &found);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  EGLContext context =
      eglCreateContext(display, config, NULL, count > 1 && arguments[1] ? core : NULL);
  if (!eglMakeCurrent(display, surface, surface, context)) return 2;

  GLubyte pixel[4] = {0};
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(1, 0, 0);
#ifdef WITH_GLU
  gluOrtho2D(-2, 2, -2, 2);
  glScalef(2, 2, 1);
  GLfloat m[16];
  glGetFloatv(GL_MODELVIEW_MATRIX, m);
  if (m[0] != 1) return 3;
#endif
  glBegin(GL_TRIANGLES);
  glVertex2f(-1, -1);
  glVertex2f(1, -1);
  glVertex2f(0, 1);
  glEnd();
  glReadPixels(4, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  puts((const char*)glGetString(GL_VERSION));
  return pixel[0] != 255 || pixel[1] != 0;
}
