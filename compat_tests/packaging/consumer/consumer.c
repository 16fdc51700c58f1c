/* A user's program: if GLU gives the right answers, it prints the file that GLU came from. */
#define _GNU_SOURCE
#include <GL/glu.h>
#include <dlfcn.h>
#include <stdio.h>

/* Programs carry their own GLAD, whose names must not clash with the static library's. */
void* glad_glBegin = NULL;

int main(void) {
  const GLdouble identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const GLint viewport[4] = {0, 0, 640, 480};
  GLdouble x = 0, y = 0, z = 0;
  GLUquadric* quadric = gluNewQuadric();
  Dl_info info;

  gluSphere(quadric, 1, 4, 4);
  gluDeleteQuadric(quadric);
  gluProject(0.5, -0.5, 0, identity, identity, viewport, &x, &y, &z);
  if (x != 480 || y != 120 || z != 0.5) return 1;
  return !dladdr(gluGetString(GLU_VERSION), &info) || puts(info.dli_fname) < 0;
}
