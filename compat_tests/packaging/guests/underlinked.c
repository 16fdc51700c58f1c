/* A plug-in that calls GL but links only GLU. */
#include <GL/glu.h>

int run(void) {
  glColor4d(1, 1, 1, 1);
  return gluGetString(GLU_VERSION)[0] != '1';
}
