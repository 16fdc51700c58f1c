/* A plug-in that draws with OSMesa. */
#include <GL/osmesa.h>

#include <GL/glu.h>
#include <stddef.h>

enum { side = 32 };
static GLubyte pixels[side][side][4];

static int make_context(void) {
  return OSMesaMakeCurrent(OSMesaCreateContext(OSMESA_RGBA, NULL), pixels, GL_UNSIGNED_BYTE, side,
                           side);
}

static int shows_sphere(void) {
  glFinish();
  return pixels[side / 2][side / 2][0] == 255 && pixels[0][0][0] == 0;
}

int run(void) {
  GLUquadric* const quadric = gluNewQuadric();
  if (!make_context()) return 1;
  glClear(GL_COLOR_BUFFER_BIT);
  gluOrtho2D(-2, 2, -2, 2);
  gluSphere(quadric, 0.9, 8, 8);
  gluDeleteQuadric(quadric);
  return gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 3, 3, GL_RGBA, GL_UNSIGNED_BYTE, pixels) ||
         !shows_sphere();
}
