"""A PyOpenGL program to record. PyOpenGL opens GLU itself, and looks up each entry point."""

import os

os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless")

from OpenGL import EGL, GL, GLU

display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
EGL.eglInitialize(display, None, None)
EGL.eglBindAPI(EGL.EGL_OPENGL_API)
context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, None)
EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)

GLU.gluPerspective(45, 1, 0.1, 50)
GLU.gluLookAt(0, 2, 5, 0, 0, 0, 0, 1, 0)
GLU.gluSphere(GLU.gluNewQuadric(), 1, 16, 16)
GLU.gluBuild2DMipmaps(GL.GL_TEXTURE_2D, 3, 16, 16, GL.GL_RGB, GL.GL_UNSIGNED_BYTE,
                      bytes(range(256)) * 3)

tess = GLU.gluNewTess()
GLU.gluTessCallback(tess, GLU.GLU_TESS_BEGIN, lambda mode: None)
GLU.gluTessCallback(tess, GLU.GLU_TESS_VERTEX, print)
GLU.gluTessCallback(tess, GLU.GLU_TESS_END, lambda: None)
GLU.gluTessBeginPolygon(tess, None)
GLU.gluTessBeginContour(tess)
for corner in (0, 0, 0), (4, 0, 0), (4, 4, 0), (2, 1, 0), (0, 4, 0):
    GLU.gluTessVertex(tess, corner, corner)
GLU.gluTessEndContour(tess)
GLU.gluTessEndPolygon(tess)
