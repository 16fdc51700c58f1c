/* Calls all 59 entry points, and the porting calls that reach GL, with no context. What draws has
 * to return, and all else has to work. An argument says whether a GL library is "present". */
#include <GL/glux.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;
static int vertices = 0;

static void check(int holds, const char* claim) {
  if (holds) return;
  printf("FAILED: %s\n", claim);
  ++failures;
}

#define CHECK(claim) check(claim, #claim)

static void count_vertex(void* data) {
  vertices += data != NULL;
}

static void matrices(void) {
  const GLdouble m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  GLint viewport[4] = {0, 0, 8, 8};
  GLdouble x, y, z, w;
  gluLookAt(1, 2, 3, 0, 0, 0, 0, 1, 0);
  gluPerspective(60, 1, 1, 9);
  gluOrtho2D(0, 1, 0, 1);
  gluPickMatrix(4, 4, 2, 2, viewport);
  CHECK(gluProject(0.5, 0, 0, m, m, viewport, &x, &y, &z) && x == 6);
  CHECK(gluUnProject(6, 4, 0, m, m, viewport, &x, &y, &z) && x == 0.5);
  CHECK(gluUnProject4(2, 4, 0, 1, m, m, viewport, 0, 1, &x, &y, &z, &w) && x == -0.5);
}

static void strings(void) {
  CHECK(strcmp((const char*)gluErrorString(GLU_OUT_OF_MEMORY), "out of memory") == 0);
  CHECK(
      gluCheckExtension((const GLubyte*)"GLU_EXT_nurbs_tessellator", gluGetString(GLU_EXTENSIONS)));
}

static void quadrics(void) {
  GLUquadric* quadric = gluNewQuadric();
  gluQuadricCallback(quadric, GLU_ERROR, NULL);
  gluQuadricDrawStyle(quadric, GLU_FILL);
  gluQuadricNormals(quadric, GLU_FLAT);
  gluQuadricOrientation(quadric, GLU_INSIDE);
  gluQuadricTexture(quadric, GL_TRUE);
  gluSphere(quadric, 1, 4, 4);
  gluCylinder(quadric, 1, 2, 3, 4, 4);
  gluDisk(quadric, 1, 2, 4, 4);
  gluPartialDisk(quadric, 1, 2, 4, 4, 0, 90);
  gluDeleteQuadric(quadric);
}

static void images(void) {
  const GLubyte in[16] = {10, 0, 0, 0, 20, 0, 0, 0, 30, 0, 0, 0, 40, 0, 0, 0};
  const GLenum format = GL_RGBA, type = GL_UNSIGNED_BYTE;
  const GLint refused = GLU_INVALID_OPERATION;
  GLubyte out[4];
  CHECK(gluScaleImage(format, 2, 2, type, in, 1, 1, type, out) == 0 && out[0] == 25);
  CHECK(gluBuild1DMipmaps(GL_TEXTURE_1D, 4, 4, format, type, in) == refused);
  CHECK(gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 2, 2, format, type, in) == refused);
  CHECK(gluBuild3DMipmaps(GL_TEXTURE_3D, 4, 2, 1, 2, format, type, in) == refused);
  CHECK(gluBuild1DMipmapLevels(GL_TEXTURE_1D, 4, 4, format, type, 0, 0, 1, in) == refused);
  CHECK(gluBuild2DMipmapLevels(GL_TEXTURE_2D, 4, 2, 2, format, type, 0, 0, 1, in) == refused);
  CHECK(gluBuild3DMipmapLevels(GL_TEXTURE_3D, 4, 2, 1, 2, format, type, 0, 0, 1, in) == refused);
}

static void tessellator(void) {
  GLdouble corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  GLdouble rule = 0;
  GLUtesselator* tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_VERTEX, (_GLUfuncptr)count_vertex);
  gluTessNormal(tess, 0, 0, 1);
  gluTessProperty(tess, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_POSITIVE);
  gluGetTessProperty(tess, GLU_TESS_WINDING_RULE, &rule);
  vertices = 0;
  gluTessBeginPolygon(tess, NULL);
  gluTessBeginContour(tess);
  for (int i = 0; i < 3; ++i) gluTessVertex(tess, corners[i], corners[i]);
  gluTessEndContour(tess);
  gluTessEndPolygon(tess);
  gluBeginPolygon(tess);
  gluNextContour(tess, GLU_EXTERIOR);
  for (int i = 0; i < 3; ++i) gluTessVertex(tess, corners[i], corners[i]);
  gluEndPolygon(tess);
  gluDeleteTess(tess);
  CHECK(rule == GLU_TESS_WINDING_POSITIVE && vertices == 6);
}

static void nurbs(GLenum mode, GLboolean auto_load) {
  const GLfloat m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const GLint viewport[4] = {0, 0, 200, 200};
  GLfloat knots[4] = {0, 0, 1, 1};
  GLfloat corners[12] = {0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0};
  GLfloat trim[8] = {0, 0, 1, 0, 0, 1, 0, 0};
  GLfloat read_mode = 0;
  GLUnurbs* object = gluNewNurbsRenderer();
  gluNurbsProperty(object, GLU_NURBS_MODE, (GLfloat)mode);
  gluNurbsProperty(object, GLU_AUTO_LOAD_MATRIX, auto_load);
  gluGetNurbsProperty(object, GLU_NURBS_MODE, &read_mode);
  gluLoadSamplingMatrices(object, m, m, viewport);
  gluNurbsCallback(object, GLU_NURBS_VERTEX, (_GLUfuncptr)count_vertex);
  gluNurbsCallbackData(object, NULL);
  gluNurbsCallbackDataEXT(object, NULL);
  vertices = 0;
  gluBeginCurve(object);
  gluNurbsCurve(object, 4, knots, 3, corners, 2, GL_MAP1_VERTEX_3);
  gluEndCurve(object);
  gluBeginSurface(object);
  gluNurbsSurface(object, 4, knots, 4, knots, 6, 3, corners, 2, 2, GL_MAP2_VERTEX_3);
  gluBeginTrim(object);
  gluPwlCurve(object, 4, trim, 2, GLU_MAP1_TRIM_2);
  gluEndTrim(object);
  gluEndSurface(object);
  gluDeleteNurbsRenderer(object);
  CHECK(read_mode == (GLfloat)mode && (vertices >= 6) == (mode == GLU_NURBS_TESSELLATOR));
}

static void porting(void) {
  gluxFrustum(-1, 1, -1, 1, 1, 9);
  gluxBegin(GL_POINTS);
  gluxVertex3f(0, 0, 0);
  gluxEnd();
  CHECK(gluxGetError() == GL_NO_ERROR);

  GLUXcontext* context = gluxCreateContext();
  gluxMakeCurrent(context);
  quadrics();
  CHECK(gluxGetError() == GL_INVALID_OPERATION);
  gluxBeginMesh();
  quadrics();
  GLUXmesh* mesh = gluxEndMesh();
  CHECK(mesh != NULL && mesh->triangleCount > 0 && gluxGetError() == GL_NO_ERROR);
  gluxDeleteMesh(mesh);
  gluxDestroyContext(context);
}

static void call_all(void) {
  matrices();
  strings();
  quadrics();
  images();
  tessellator();
  nurbs(GLU_NURBS_RENDERER, GL_TRUE);
  nurbs(GLU_NURBS_TESSELLATOR, GL_TRUE);
  nurbs(GLU_NURBS_TESSELLATOR, GL_FALSE);
  porting();
}

/* Where the compiler lets it, the stack then has another alignment. */
static void call_below(int bytes) {
  volatile char gap[bytes];
  gap[0] = 0;
  call_all();
  CHECK(gap[0] == 0);
}

int main(int argc, char** argv) {
  for (int bytes = 4; bytes <= 16; bytes += 4) call_below(bytes);
  const int has_gl = dlopen("libOpenGL.so.0", RTLD_LAZY) != NULL;
  CHECK(argc < 2 || has_gl == (strcmp(argv[1], "present") == 0));
  return failures != 0;
}
