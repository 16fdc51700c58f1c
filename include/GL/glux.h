/* glu-ng's porting API (MIT licence): GLU for the core profile, for ES, and for no GL at all.
 *
 * Include it in place of <GL/glu.h>, after GLAD's header, <GL/glcorearb.h> or <GLES3/gl3.h>.
 *
 *   1. A context that stands in for the fixed pipeline
 *   2. Geometry as data
 *   3. Matrices and cameras as values
 *
 * Matrices are 16 values in column-major order and multiply column vectors. The eye looks along -z
 * in a right-handed space, and angles are in degrees. Outputs come first, except in the twins of
 * GL's calls. A call given a null pointer writes nothing, and returns GL_FALSE, 0 or
 * GLU_INVALID_VALUE if it returns anything.
 */
#ifndef GLUX_H
#define GLUX_H

#include <stddef.h>

#if defined(GL_TRIANGLES) && !defined(__gl_h_)
/* A modern header has declared GL, and <GL/gl.h> would clash with it. ES has no GLdouble. */
#if defined(GL_ES_VERSION_2_0) && !defined(GLAD_API_CALL) && !defined(__glad_h_)
typedef double GLdouble;
#endif
#define __gl_h_
#include <GL/glu.h>
#undef __gl_h_
#else
#include <GL/glu.h>
#endif

/* The legacy names that these calls and GLU's take, and that modern headers leave out */
#ifndef GL_MODELVIEW
#define GL_MODELVIEW 0x1700
#define GL_PROJECTION 0x1701
#define GL_CURRENT_COLOR 0x0B00
#define GL_CURRENT_NORMAL 0x0B02
#define GL_CURRENT_TEXTURE_COORDS 0x0B03
#define GL_MATRIX_MODE 0x0BA0
#define GL_MODELVIEW_STACK_DEPTH 0x0BA3
#define GL_PROJECTION_STACK_DEPTH 0x0BA4
#define GL_TEXTURE_STACK_DEPTH 0x0BA5
#define GL_MODELVIEW_MATRIX 0x0BA6
#define GL_PROJECTION_MATRIX 0x0BA7
#define GL_TEXTURE_MATRIX 0x0BA8
#define GL_MAX_MODELVIEW_STACK_DEPTH 0x0D36
#define GL_MAX_PROJECTION_STACK_DEPTH 0x0D38
#define GL_MAX_TEXTURE_STACK_DEPTH 0x0D39
#endif
#ifndef GL_TRANSPOSE_MODELVIEW_MATRIX
#define GL_TRANSPOSE_MODELVIEW_MATRIX 0x84E3
#define GL_TRANSPOSE_PROJECTION_MATRIX 0x84E4
#define GL_TRANSPOSE_TEXTURE_MATRIX 0x84E5
#endif
#ifndef GL_STACK_OVERFLOW
#define GL_STACK_OVERFLOW 0x0503
#define GL_STACK_UNDERFLOW 0x0504
#endif
#ifndef GL_QUADS
#define GL_QUADS 0x0007
#endif
#ifndef GL_QUAD_STRIP
#define GL_QUAD_STRIP 0x0008
#define GL_POLYGON 0x0009
#endif
#ifndef GL_MAP1_COLOR_4
#define GL_MAP1_COLOR_4 0x0D90
#define GL_MAP1_NORMAL 0x0D92
#define GL_MAP1_TEXTURE_COORD_1 0x0D93
#define GL_MAP1_TEXTURE_COORD_2 0x0D94
#define GL_MAP1_TEXTURE_COORD_3 0x0D95
#define GL_MAP1_TEXTURE_COORD_4 0x0D96
#define GL_MAP1_VERTEX_3 0x0D97
#define GL_MAP1_VERTEX_4 0x0D98
#define GL_MAP2_COLOR_4 0x0DB0
#define GL_MAP2_NORMAL 0x0DB2
#define GL_MAP2_TEXTURE_COORD_1 0x0DB3
#define GL_MAP2_TEXTURE_COORD_2 0x0DB4
#define GL_MAP2_TEXTURE_COORD_3 0x0DB5
#define GL_MAP2_TEXTURE_COORD_4 0x0DB6
#define GL_MAP2_VERTEX_3 0x0DB7
#define GL_MAP2_VERTEX_4 0x0DB8
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== 1. A context that stands in for the fixed pipeline ====
 *
 * While a context is current on a thread, gluLookAt, gluPerspective, gluOrtho2D, gluPickMatrix and
 * the twins below work on its matrices, and quadrics, NURBS and gluxBegin draw through buffer
 * objects, with the program that the caller has bound. With none current they all act on GL.
 *
 * A context needs no GL until it draws. From then on it belongs to that one GL context, which must
 * be of GL 3.0, ES 3.0 or later. It leaves GL's bindings and attribute values as it found them.
 *
 * NURBS surfaces always have normals, as with GL_AUTO_NORMAL, and keep only s and t of a texture
 * map. They are sampled by the context's matrices and GL's viewport. With no GL context, the
 * viewport is taken to be 1024 pixels square.
 */
typedef struct GLUXcontext GLUXcontext;

/* Creates a context in legacy GL's initial state, or returns null if memory is short. */
GLUAPI GLUXcontext* GLAPIENTRY gluxCreateContext(void);

/* Makes a context current on this thread, or none if null. One thread at a time may use it. */
GLUAPI void GLAPIENTRY gluxMakeCurrent(GLUXcontext* context);

/* Frees a context, which must not be current on another thread. If it has drawn, have its GL
 * context current, or none: any other would lose the buffers that have the same names. */
GLUAPI void GLAPIENTRY gluxDestroyContext(GLUXcontext* context);

/* Returns and clears the context's first error, or else GL's. The twins raise the errors of their
 * originals. Drawing raises GL_INVALID_OPERATION without a fit GL context or with no program bound,
 * and may raise GL_OUT_OF_MEMORY. The mesh calls raise their errors with no context too. */
GLUAPI GLenum GLAPIENTRY gluxGetError(void);

/* ---- Twins of GL's matrix calls ----
 * Finite results equal those of Mesa's stack bit for bit, but for the sign of a zero. The
 * GL_MODELVIEW and GL_PROJECTION stacks hold 32 matrices, and the one GL_TEXTURE stack 10. */

GLUAPI void GLAPIENTRY gluxMatrixMode(GLenum mode);
GLUAPI void GLAPIENTRY gluxPushMatrix(void);
GLUAPI void GLAPIENTRY gluxPopMatrix(void);
GLUAPI void GLAPIENTRY gluxLoadIdentity(void);
GLUAPI void GLAPIENTRY gluxLoadMatrixf(const GLfloat* m);
GLUAPI void GLAPIENTRY gluxLoadMatrixd(const GLdouble* m);
GLUAPI void GLAPIENTRY gluxLoadTransposeMatrixf(const GLfloat* m);
GLUAPI void GLAPIENTRY gluxLoadTransposeMatrixd(const GLdouble* m);
GLUAPI void GLAPIENTRY gluxMultMatrixf(const GLfloat* m);
GLUAPI void GLAPIENTRY gluxMultMatrixd(const GLdouble* m);
GLUAPI void GLAPIENTRY gluxMultTransposeMatrixf(const GLfloat* m);
GLUAPI void GLAPIENTRY gluxMultTransposeMatrixd(const GLdouble* m);
GLUAPI void GLAPIENTRY gluxTranslatef(GLfloat x, GLfloat y, GLfloat z);
GLUAPI void GLAPIENTRY gluxTranslated(GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxRotatef(GLfloat angle, GLfloat x, GLfloat y, GLfloat z);
GLUAPI void GLAPIENTRY gluxRotated(GLdouble angle, GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxScalef(GLfloat x, GLfloat y, GLfloat z);
GLUAPI void GLAPIENTRY gluxScaled(GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxFrustum(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
                                   GLdouble zNear, GLdouble zFar);
GLUAPI void GLAPIENTRY gluxOrtho(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top,
                                 GLdouble zNear, GLdouble zFar);

/* Answers for the three matrices and their transposes (16 values), GL_MATRIX_MODE and the stack
 * depths (1), GL_CURRENT_NORMAL (3), GL_CURRENT_COLOR and GL_CURRENT_TEXTURE_COORDS (4). Any other
 * name is passed on to GL. Both calls work on ES. */
GLUAPI void GLAPIENTRY gluxGetFloatv(GLenum name, GLfloat* values);
GLUAPI void GLAPIENTRY gluxGetDoublev(GLenum name, GLdouble* values);

/* Projection times model-view, for glUniformMatrix4fv. */
GLUAPI void GLAPIENTRY gluxGetModelViewProjectionMatrix(GLfloat m[16]);

/* The inverse transpose of the model-view's upper 3x3, for glUniformMatrix3fv. If there is no
 * inverse it gives the cofactors, which still turn normals the right way. */
GLUAPI void GLAPIENTRY gluxGetNormalMatrix(GLfloat m[9]);

/* ---- Twins of GL's immediate-mode calls ----
 * They serve as the tessellator's callbacks. gluxEnd draws. All ten legacy modes work, on ES too,
 * and the vertex that gives a face its flat colour is the last of each triangle. An attribute that
 * a shape lacks takes its current value, as set here: at first white, (0, 0, 1) and (0, 0). */

GLUAPI void GLAPIENTRY gluxBegin(GLenum mode);
GLUAPI void GLAPIENTRY gluxEnd(void);
GLUAPI void GLAPIENTRY gluxVertex2f(GLfloat x, GLfloat y);
GLUAPI void GLAPIENTRY gluxVertex2d(GLdouble x, GLdouble y);
GLUAPI void GLAPIENTRY gluxVertex2fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxVertex2dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxVertex3f(GLfloat x, GLfloat y, GLfloat z);
GLUAPI void GLAPIENTRY gluxVertex3d(GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxVertex3fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxVertex3dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxNormal3f(GLfloat x, GLfloat y, GLfloat z);
GLUAPI void GLAPIENTRY gluxNormal3d(GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxNormal3fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxNormal3dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxTexCoord2f(GLfloat s, GLfloat t);
GLUAPI void GLAPIENTRY gluxTexCoord2d(GLdouble s, GLdouble t);
GLUAPI void GLAPIENTRY gluxTexCoord2fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxTexCoord2dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxColor3f(GLfloat red, GLfloat green, GLfloat blue);
GLUAPI void GLAPIENTRY gluxColor3d(GLdouble red, GLdouble green, GLdouble blue);
GLUAPI void GLAPIENTRY gluxColor3ub(GLubyte red, GLubyte green, GLubyte blue);
GLUAPI void GLAPIENTRY gluxColor3fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxColor3dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxColor3ubv(const GLubyte* v);
GLUAPI void GLAPIENTRY gluxColor4f(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha);
GLUAPI void GLAPIENTRY gluxColor4d(GLdouble red, GLdouble green, GLdouble blue, GLdouble alpha);
GLUAPI void GLAPIENTRY gluxColor4ub(GLubyte red, GLubyte green, GLubyte blue, GLubyte alpha);
GLUAPI void GLAPIENTRY gluxColor4fv(const GLfloat* v);
GLUAPI void GLAPIENTRY gluxColor4dv(const GLdouble* v);
GLUAPI void GLAPIENTRY gluxColor4ubv(const GLubyte* v);

/* ---- How the current context draws; with none, these do nothing ---- */

/* Between these two, gluxEnd gathers its primitive with the others into few draws, in their order.
 * GL's state at gluxEndBatch applies to all that is still waiting, so end the batch before you
 * change a uniform or other state, or draw with GL itself. Our own matrix calls, shapes and meshes
 * first draw what is waiting. A call out of turn raises GL_INVALID_OPERATION. */
GLUAPI void GLAPIENTRY gluxBeginBatch(void);
GLUAPI void GLAPIENTRY gluxEndBatch(void);

/* Chooses the shader attributes that receive each part of a vertex: at first 0, 1, 2 and 3. A
 * negative location, such as glGetAttribLocation gives for an unused name, leaves that part out.
 * Raises GL_INVALID_VALUE if two parts share a location. */
GLUAPI void GLAPIENTRY gluxAttribLocations(GLint position, GLint normal, GLint texCoord,
                                           GLint color);

/* Bounds the buffers kept for repeated shapes: at first 32 MiB. The shapes drawn longest ago are
 * deleted first, so call it with the GL context current. A larger shape is sent at each draw. */
GLUAPI void GLAPIENTRY gluxCacheLimit(size_t bytes);

/* ==== 2. Geometry as data: only gluxDrawMesh needs GL ==== */

typedef struct GLUXvertex {
  GLfloat position[3], normal[3], texCoord[2], color[4];
} GLUXvertex;

/* Equal vertices are stored once, or twice if only one of them had an attribute set. An array whose
 * count is 0 may be null. */
typedef struct GLUXmesh {
  const GLUXvertex* vertices;
  const GLuint* triangles; /* 3 indices each */
  const GLuint* lines;     /* 2 indices each */
  const GLuint* points;    /* 1 index each */
  size_t vertexCount, triangleCount, lineCount, pointCount;
} GLUXmesh;

/* Until gluxEndMesh, this thread collects what GLU and the twins would draw, with or without a
 * context. As with glNewList and GL_COMPILE, the current matrices and attributes stay as they are,
 * and are not applied. GL's own calls are not collected: they run at once.
 *
 * The twins of the matrix calls place the vertices that follow, starting from the identity. Those
 * that a mesh cannot hold raise GL_INVALID_OPERATION and are ignored: loading a matrix, choosing a
 * mode other than GL_MODELVIEW, and a push that is never popped.
 *
 * Returns GL_FALSE with GL_INVALID_OPERATION if it is already collecting or inside gluxBegin. */
GLUAPI GLboolean GLAPIENTRY gluxBeginMesh(void);

/* Returns what was collected, as a read-only mesh that needs no context and outlives it. Returns
 * null with GL_INVALID_OPERATION if no mesh was begun, and with GL_OUT_OF_MEMORY if memory was
 * short or the mesh passed 2^24 vertices or 2^27 indices. */
GLUAPI GLUXmesh* GLAPIENTRY gluxEndMesh(void);

/* Draws a mesh from gluxEndMesh as a quadric is drawn: its triangles, lines and then points. As in
 * a display list, vertices that came before an attribute was first set take its current value, and
 * the mesh's last attributes and any placement that it did not pop stay in effect. But a normal
 * that was rotated or scaled inside the mesh keeps its value from then. */
GLUAPI void GLAPIENTRY gluxDrawMesh(const GLUXmesh* mesh);

GLUAPI void GLAPIENTRY gluxDeleteMesh(GLUXmesh* mesh);

/* A vertex made where two edges cross. Any other attribute of it is the weighted sum of those of
 * its sources, which are indices as in `triangles`, and lower than its own. Its position has
 * double precision, where the combine callback's has Mesa's single precision. */
typedef struct GLUXcrossing {
  GLdouble position[3];
  GLuint sources[4];
  GLfloat weights[4];
} GLUXcrossing;

/* With n points given, an index i below n names point i, and any other crossings[i - n]. */
typedef struct GLUXtriangulation {
  const GLuint* triangles; /* 3 indices each, counter-clockwise about the normal */
  const GLUXcrossing* crossings;
  size_t triangleCount, crossingCount;
} GLUXtriangulation;

/* Creates an empty triangulation, or returns null if memory is short. It keeps its working memory
 * until it is deleted, so reusing one is faster. */
GLUAPI GLUXtriangulation* GLAPIENTRY gluxNewTriangulation(void);

GLUAPI void GLAPIENTRY gluxDeleteTriangulation(GLUXtriangulation* triangulation);

/* Replaces the result's contents with the triangles that fill some closed contours.
 *   points       the contours one after another, with `dimensions` (2 or 3) coordinates a point
 *   sizes        the number of points in each contour
 *   windingRule  GLU_TESS_WINDING_ODD or one of its kind
 *   normal       as for gluTessNormal; null means +z in 2 dimensions, and a computed one in 3
 * Returns 0, or else leaves the result empty and returns GLU_INVALID_ENUM, GLU_INVALID_VALUE (also
 * if rounding leaves no result), GLU_TESS_COORD_TOO_LARGE (also for any NaN among the points) or
 * GLU_OUT_OF_MEMORY. */
GLUAPI GLenum GLAPIENTRY gluxTriangulate(GLUXtriangulation* result, const GLdouble* points,
                                         GLint dimensions, const GLuint* sizes, size_t contourCount,
                                         GLenum windingRule, const GLdouble normal[3]);

/* The same region in the best triangles that its points allow: the constrained Delaunay
 * triangulation. It keeps the contours' edges, also within the region, except any that only goes
 * there and back. Of all ways to do so it has the largest smallest angle, measured in the polygon's
 * own plane. No triangle is flat, and no corner lies on another's side, unless the rounding of a
 * crossing forces it. Of several points in one place, the first is used. */
GLUAPI GLenum GLAPIENTRY gluxTriangulateDelaunay(GLUXtriangulation* result, const GLdouble* points,
                                                 GLint dimensions, const GLuint* sizes,
                                                 size_t contourCount, GLenum windingRule,
                                                 const GLdouble normal[3]);

/* gluProject and gluUnProject, bit for bit, on `count` points of 3 coordinates. The output may be
 * the input, but may not otherwise overlap it. A point on which the single call fails becomes three
 * NaNs. Returns the number of the others. */
GLUAPI size_t GLAPIENTRY gluxProjectPoints(GLdouble* window, const GLdouble* object, size_t count,
                                           const GLdouble modelview[16],
                                           const GLdouble projection[16], const GLint viewport[4]);
GLUAPI size_t GLAPIENTRY gluxUnProjectPoints(GLdouble* object, const GLdouble* window, size_t count,
                                             const GLdouble modelview[16],
                                             const GLdouble projection[16],
                                             const GLint viewport[4]);

/* ==== 3. Matrices and cameras as values: no context, no allocation ====
 *
 * An f form writes what GL would hold after glLoadIdentity and the legacy call. A d form keeps full
 * precision. For arguments that the legacy call would refuse or ignore, both write the identity,
 * and those that return a value return GL_FALSE.
 */

/* How a projection maps depth; the last two combine. For an infinite far plane, give a perspective
 * or a frustum HUGE_VAL as zFar. */
#define GLUX_DEPTH_GL 0          /* near to -1, far to 1 */
#define GLUX_DEPTH_ZERO_TO_ONE 1 /* near to 0, far to 1, as in Vulkan or with glClipControl */
#define GLUX_DEPTH_REVERSED 2    /* near and far change places */

/* gluLookAt. If the eye is at the centre, or up lies along the line of sight, it writes gluLookAt's
 * singular matrix and returns GL_FALSE. */
GLUAPI GLboolean GLAPIENTRY gluxMatLookAtf(GLfloat m[16], GLdouble eyeX, GLdouble eyeY,
                                           GLdouble eyeZ, GLdouble centreX, GLdouble centreY,
                                           GLdouble centreZ, GLdouble upX, GLdouble upY,
                                           GLdouble upZ);
GLUAPI GLboolean GLAPIENTRY gluxMatLookAtd(GLdouble m[16], GLdouble eyeX, GLdouble eyeY,
                                           GLdouble eyeZ, GLdouble centreX, GLdouble centreY,
                                           GLdouble centreZ, GLdouble upX, GLdouble upY,
                                           GLdouble upZ);

/* gluPerspective, glFrustum and glOrtho */
GLUAPI GLboolean GLAPIENTRY gluxMatPerspectivef(GLfloat m[16], GLdouble fovy, GLdouble aspect,
                                                GLdouble zNear, GLdouble zFar, GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatPerspectived(GLdouble m[16], GLdouble fovy, GLdouble aspect,
                                                GLdouble zNear, GLdouble zFar, GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatFrustumf(GLfloat m[16], GLdouble left, GLdouble right,
                                            GLdouble bottom, GLdouble top, GLdouble zNear,
                                            GLdouble zFar, GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatFrustumd(GLdouble m[16], GLdouble left, GLdouble right,
                                            GLdouble bottom, GLdouble top, GLdouble zNear,
                                            GLdouble zFar, GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatOrthof(GLfloat m[16], GLdouble left, GLdouble right,
                                          GLdouble bottom, GLdouble top, GLdouble zNear,
                                          GLdouble zFar, GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatOrthod(GLdouble m[16], GLdouble left, GLdouble right,
                                          GLdouble bottom, GLdouble top, GLdouble zNear,
                                          GLdouble zFar, GLbitfield depth);

/* glOrtho about the line of sight: top is halfHeight, and right is halfHeight * aspect. */
GLUAPI GLboolean GLAPIENTRY gluxMatOrthoCenteredf(GLfloat m[16], GLdouble halfHeight,
                                                  GLdouble aspect, GLdouble zNear, GLdouble zFar,
                                                  GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxMatOrthoCenteredd(GLdouble m[16], GLdouble halfHeight,
                                                  GLdouble aspect, GLdouble zNear, GLdouble zFar,
                                                  GLbitfield depth);

/* gluPickMatrix */
GLUAPI GLboolean GLAPIENTRY gluxMatPickf(GLfloat m[16], GLdouble x, GLdouble y, GLdouble width,
                                         GLdouble height, const GLint viewport[4]);
GLUAPI GLboolean GLAPIENTRY gluxMatPickd(GLdouble m[16], GLdouble x, GLdouble y, GLdouble width,
                                         GLdouble height, const GLint viewport[4]);

/* glTranslate, glScale and glRotate. The d form is exact at right angles about an axis of
 * coordinates, and ignores only an axis of no length; GL ignores a slanted one below 0.0001. */
GLUAPI void GLAPIENTRY gluxMatTranslatef(GLfloat m[16], GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxMatTranslated(GLdouble m[16], GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxMatScalef(GLfloat m[16], GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxMatScaled(GLdouble m[16], GLdouble x, GLdouble y, GLdouble z);
GLUAPI void GLAPIENTRY gluxMatRotatef(GLfloat m[16], GLdouble angle, GLdouble x, GLdouble y,
                                      GLdouble z);
GLUAPI void GLAPIENTRY gluxMatRotated(GLdouble m[16], GLdouble angle, GLdouble x, GLdouble y,
                                      GLdouble z);

/* Rx * Ry * Rz: glRotate about x, then about y, then about z. */
GLUAPI void GLAPIENTRY gluxMatEulerf(GLfloat m[16], GLdouble angleX, GLdouble angleY,
                                     GLdouble angleZ);
GLUAPI void GLAPIENTRY gluxMatEulerd(GLdouble m[16], GLdouble angleX, GLdouble angleY,
                                     GLdouble angleZ);

/* m = a * b, as after glLoadMatrix(a) and glMultMatrix(b). m may be a or b. */
GLUAPI void GLAPIENTRY gluxMatMultiplyf(GLfloat m[16], const GLfloat a[16], const GLfloat b[16]);
GLUAPI void GLAPIENTRY gluxMatMultiplyd(GLdouble m[16], const GLdouble a[16], const GLdouble b[16]);

/* m = the inverse of a, which m may be. Returns GL_FALSE and writes nothing if a is singular to
 * double precision, or if a or its inverse is not finite. */
GLUAPI GLboolean GLAPIENTRY gluxMatInvertf(GLfloat m[16], const GLfloat a[16]);
GLUAPI GLboolean GLAPIENTRY gluxMatInvertd(GLdouble m[16], const GLdouble a[16]);

/* ---- Recovery: for a matrix that is singular, not finite or of another kind, these return
 * GL_FALSE and write nothing ---- */

/* In object coordinates. The direction and up are perpendicular unit vectors. */
typedef struct GLUXview {
  GLdouble eye[3], direction[3], up[3];
} GLUXview;

/* Finds the viewer in a model-view matrix: any affine one, so it may hold a scale. */
GLUAPI GLboolean GLAPIENTRY gluxRecoverViewf(GLUXview* view, const GLfloat m[16]);
GLUAPI GLboolean GLAPIENTRY gluxRecoverViewd(GLUXview* view, const GLdouble m[16]);

typedef struct GLUXprojection {
  GLdouble left, right, bottom, top, zNear, zFar; /* zFar may be HUGE_VAL */
  GLdouble fovy;                                  /* from bottom to top; 0 if orthographic */
  GLdouble aspect;                                /* width / height */
  GLboolean perspective;                          /* the planes are glFrustum's, not glOrtho's */
} GLUXprojection;

/* Finds the arguments of a perspective, frustum or orthographic matrix that maps depth as stated.
 * A float matrix holds its far plane only to about zFar / zNear parts in ten million. */
GLUAPI GLboolean GLAPIENTRY gluxRecoverProjectionf(GLUXprojection* projection, const GLfloat m[16],
                                                   GLbitfield depth);
GLUAPI GLboolean GLAPIENTRY gluxRecoverProjectiond(GLUXprojection* projection, const GLdouble m[16],
                                                   GLbitfield depth);

/* ---- A camera that turns its whole basis, and so has no poles. A move whose result would not be
 * finite is ignored. ---- */

typedef struct GLUXcamera {
  GLdouble position[3];
  GLdouble orientation[4]; /* the quaternion x, y, z, w that turns eye space into world space */
  GLdouble distance;       /* to the pivot, which lies straight ahead */
} GLUXcamera;

/* Places the camera as gluLookAt would, with the centre as its pivot. Returns GL_FALSE and writes
 * nothing where gluxMatLookAtd fails. */
GLUAPI GLboolean GLAPIENTRY gluxCameraLookAt(GLUXcamera* camera, GLdouble eyeX, GLdouble eyeY,
                                             GLdouble eyeZ, GLdouble centreX, GLdouble centreY,
                                             GLdouble centreZ, GLdouble upX, GLdouble upY,
                                             GLdouble upZ);

/* Carries the camera round its pivot, by angles towards its own right and up. */
GLUAPI void GLAPIENTRY gluxCameraOrbit(GLUXcamera* camera, GLdouble right, GLdouble up);

/* Orbits so that the scene follows a drag on a ball of radius 1 in the middle of the window, with
 * x to the right and y up. A drag round the outside of the ball rolls. */
GLUAPI void GLAPIENTRY gluxCameraTrackball(GLUXcamera* camera, GLdouble fromX, GLdouble fromY,
                                           GLdouble toX, GLdouble toY);

/* Moves the camera and its pivot along its own right and up, in world units. */
GLUAPI void GLAPIENTRY gluxCameraPan(GLUXcamera* camera, GLdouble right, GLdouble up);

/* Multiplies the camera's distance from its pivot by a factor, if that is positive. */
GLUAPI void GLAPIENTRY gluxCameraDolly(GLUXcamera* camera, GLdouble factor);

/* The camera's view matrix, worked out in double. */
GLUAPI void GLAPIENTRY gluxMatCameraf(GLfloat m[16], const GLUXcamera* camera);
GLUAPI void GLAPIENTRY gluxMatCamerad(GLdouble m[16], const GLUXcamera* camera);

#ifdef __cplusplus
}
#endif

#endif
