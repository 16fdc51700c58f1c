/* Stands for a GL that is linked statically. */
#include <GL/gl.h>

double static_gl_right = 0;

void glOrtho(double left, double right, double bottom, double top, double z_near, double z_far) {
  static_gl_right = left == 0 && bottom < top && z_near < z_far ? right : -1;
}
