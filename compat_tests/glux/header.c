/* What a ported program needs from the header, whichever GL header came before it. */
#include <GL/glux.h>

void draw(GLUquadric* quadric, GLUnurbs* nurbs, GLUtesselator* tess, GLfloat* values) {
  GLdouble matrix[16];
  gluxMatrixMode(GL_PROJECTION);
  gluPerspective(60, 1, 1, 10);
  gluxGetDoublev(GL_TRANSPOSE_PROJECTION_MATRIX, matrix);
  gluSphere(quadric, 1, 8, 8);
  gluNurbsCurve(nurbs, 4, values, 3, values, 2, GL_MAP1_VERTEX_3);
  gluTessCallback(tess, GLU_TESS_BEGIN, (_GLUfuncptr)gluxBegin);
  gluxBegin(gluxGetError() == GL_STACK_OVERFLOW ? GL_QUADS : GL_POLYGON);
}
