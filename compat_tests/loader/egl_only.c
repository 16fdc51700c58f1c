/* A program that has all its GL from eglGetProcAddress still receives our calls. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glu.h>
#include <stddef.h>

int main(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
  if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return 2;

  GLfloat matrix[16] = {0};
  gluOrtho2D(0, 8, 0, 4);
  ((void (*)(GLenum, GLfloat*))eglGetProcAddress("glGetFloatv"))(GL_MODELVIEW_MATRIX, matrix);
  return matrix[0] == 0.25F && matrix[5] == 0.5F ? 0 : 1;
}
