"""A PyOpenGL program that uses quadrics, mipmaps and the tessellator through ctypes."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw_star():
    tess = gluNewTess()
    gluTessCallback(tess, GLU_TESS_BEGIN, glBegin)
    gluTessCallback(tess, GLU_TESS_VERTEX, glVertex3dv)
    gluTessCallback(tess, GLU_TESS_END, glEnd)
    gluTessCallback(tess, GLU_TESS_COMBINE, lambda point, vertices, weights: point)
    gluTessBeginPolygon(tess, None)
    gluTessBeginContour(tess)
    for point in (0, 3, 0), (-1.8, -2.4, 0), (2.9, 0.9, 0), (-2.9, 0.9, 0), (1.8, -2.4, 0):
        gluTessVertex(tess, point, point)
    gluTessEndContour(tess)
    gluTessEndPolygon(tess)
    gluDeleteTess(tess)


def draw_globe():
    texels = bytes(i * i % 251 for i in range(3 * 44 * 27))
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA8, 44, 27, GL_RGB, GL_UNSIGNED_BYTE, texels)
    quadric = gluNewQuadric()
    gluQuadricTexture(quadric, GL_TRUE)
    glEnable(GL_TEXTURE_2D)
    gluSphere(quadric, 1, 24, 16)
    glDisable(GL_TEXTURE_2D)
    gluDeleteQuadric(quadric)


def display():
    glClear(GL_COLOR_BUFFER_BIT)
    glLoadIdentity()
    gluPerspective(50, 1, 1, 20)
    gluLookAt(1, -3, 7, 0, 0, 0, 0, 1, 0)
    draw_star()
    draw_globe()
    glutSwapBuffers()


glutInit()
glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE)
glutInitWindowSize(400, 400)
glutCreateWindow(b"PyOpenGL")
glutDisplayFunc(display)
glutMainLoop()
