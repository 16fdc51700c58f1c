// A plug-in whose callback throws through GLU. It needs no new C++ run time itself.
#include <GL/glu.h>

extern "C" int run() {
  GLUtesselator* const tess = gluNewTess();
  void (*refuse)(void*) = [](void*) { throw 7; };
  gluTessCallback(tess, GLU_TESS_VERTEX, reinterpret_cast<_GLUfuncptr>(refuse));
  double corners[4][3] = {{0, 0, 0}, {4, 0, 0}, {1, 1, 0}, {0, 4, 0}};
  int caught = 0;
  try {
    gluBeginPolygon(tess);
    for (double* corner : corners) gluTessVertex(tess, corner, corner);
    gluEndPolygon(tess);
  } catch (int number) {
    caught = number;
  }
  gluDeleteTess(tess);
  return caught == 7 ? 0 : 1;
}
