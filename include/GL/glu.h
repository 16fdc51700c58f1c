/* The OpenGL Utility Library, version 1.3, as implemented by glu-ng (MIT licence).
 *
 * Matrices are 16 values in column-major order, a viewport is x, y, width and height, and angles
 * are in degrees. A call on a null object does nothing. Separate objects may be used on separate
 * threads. Only calls that draw, or that read or change GL's state, need a current context. A
 * call uses at most 8 KiB of stack, beside what GL and the callbacks use. A callback may throw.
 */
#if !defined(__glu_h__) && !defined(__GLU_H__)

/* Programs and GL loaders test for these two names. */
#define __glu_h__
#define __GLU_H__

#if !defined(__gl_h_) && !defined(__GL_H__)
#include <GL/gl.h>
#endif

#ifndef GLAPIENTRY
#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif
#endif

#ifndef GLAPIENTRYP
#define GLAPIENTRYP GLAPIENTRY*
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define GLUAPI extern __attribute__((visibility("default")))
#else
#define GLUAPI extern
#endif

#ifdef _WIN32
#include <stddef.h>
#endif

/* Versions and extensions that this header declares */
#define GLU_VERSION_1_1 1
#define GLU_VERSION_1_2 1
#define GLU_VERSION_1_3 1
#define GLU_EXT_nurbs_tessellator 1
#define GLU_EXT_object_space_tess 1

/* Truth values */
#define GLU_FALSE 0
#define GLU_TRUE 1

/* Names for gluGetString */
#define GLU_VERSION 100800
#define GLU_EXTENSIONS 100801

/* Errors common to all calls */
#define GLU_INVALID_ENUM 100900
#define GLU_INVALID_VALUE 100901
#define GLU_OUT_OF_MEMORY 100902
#define GLU_INCOMPATIBLE_GL_VERSION 100903
#define GLU_INVALID_OPERATION 100904

/* Quadrics: normals, draw styles, orientations and the one callback */
#define GLU_SMOOTH 100000
#define GLU_FLAT 100001
#define GLU_NONE 100002
#define GLU_POINT 100010
#define GLU_LINE 100011
#define GLU_FILL 100012
#define GLU_SILHOUETTE 100013
#define GLU_OUTSIDE 100020
#define GLU_INSIDE 100021
#define GLU_ERROR 100103

/* Tessellator: callbacks */
#define GLU_TESS_BEGIN 100100
#define GLU_TESS_VERTEX 100101
#define GLU_TESS_END 100102
#define GLU_TESS_ERROR 100103
#define GLU_TESS_EDGE_FLAG 100104
#define GLU_TESS_COMBINE 100105
#define GLU_TESS_BEGIN_DATA 100106
#define GLU_TESS_VERTEX_DATA 100107
#define GLU_TESS_END_DATA 100108
#define GLU_TESS_ERROR_DATA 100109
#define GLU_TESS_EDGE_FLAG_DATA 100110
#define GLU_TESS_COMBINE_DATA 100111

/* Tessellator: properties, winding rules and the largest coordinate */
#define GLU_TESS_WINDING_RULE 100140
#define GLU_TESS_BOUNDARY_ONLY 100141
#define GLU_TESS_TOLERANCE 100142
#define GLU_TESS_WINDING_ODD 100130
#define GLU_TESS_WINDING_NONZERO 100131
#define GLU_TESS_WINDING_POSITIVE 100132
#define GLU_TESS_WINDING_NEGATIVE 100133
#define GLU_TESS_WINDING_ABS_GEQ_TWO 100134
#define GLU_TESS_MAX_COORD 1.0e150

/* Tessellator: errors, by name and by number */
#define GLU_TESS_MISSING_BEGIN_POLYGON 100151
#define GLU_TESS_MISSING_BEGIN_CONTOUR 100152
#define GLU_TESS_MISSING_END_POLYGON 100153
#define GLU_TESS_MISSING_END_CONTOUR 100154
#define GLU_TESS_COORD_TOO_LARGE 100155
#define GLU_TESS_NEED_COMBINE_CALLBACK 100156
#define GLU_TESS_ERROR1 100151
#define GLU_TESS_ERROR2 100152
#define GLU_TESS_ERROR3 100153
#define GLU_TESS_ERROR4 100154
#define GLU_TESS_ERROR5 100155
#define GLU_TESS_ERROR6 100156
#define GLU_TESS_ERROR7 100157
#define GLU_TESS_ERROR8 100158

/* Tessellator: GLU 1.1's callback names and contour types */
#define GLU_BEGIN 100100
#define GLU_VERTEX 100101
#define GLU_END 100102
#define GLU_EDGE_FLAG 100104
#define GLU_CW 100120
#define GLU_CCW 100121
#define GLU_INTERIOR 100122
#define GLU_EXTERIOR 100123
#define GLU_UNKNOWN 100124

/* NURBS: properties */
#define GLU_NURBS_MODE 100160
#define GLU_AUTO_LOAD_MATRIX 100200
#define GLU_CULLING 100201
#define GLU_PARAMETRIC_TOLERANCE 100202
#define GLU_SAMPLING_TOLERANCE 100203
#define GLU_DISPLAY_MODE 100204
#define GLU_SAMPLING_METHOD 100205
#define GLU_U_STEP 100206
#define GLU_V_STEP 100207

/* NURBS: modes, sampling methods, display modes (beside GLU_FILL) and trim types */
#define GLU_NURBS_TESSELLATOR 100161
#define GLU_NURBS_RENDERER 100162
#define GLU_OBJECT_PARAMETRIC_ERROR 100208
#define GLU_OBJECT_PATH_LENGTH 100209
#define GLU_PATH_LENGTH 100215
#define GLU_PARAMETRIC_ERROR 100216
#define GLU_DOMAIN_DISTANCE 100217
#define GLU_OUTLINE_POLYGON 100240
#define GLU_OUTLINE_PATCH 100241
#define GLU_MAP1_TRIM_2 100210
#define GLU_MAP1_TRIM_3 100211

/* NURBS: callbacks */
#define GLU_NURBS_ERROR 100103
#define GLU_NURBS_BEGIN 100164
#define GLU_NURBS_VERTEX 100165
#define GLU_NURBS_NORMAL 100166
#define GLU_NURBS_COLOR 100167
#define GLU_NURBS_TEXTURE_COORD 100168
#define GLU_NURBS_END 100169
#define GLU_NURBS_BEGIN_DATA 100170
#define GLU_NURBS_VERTEX_DATA 100171
#define GLU_NURBS_NORMAL_DATA 100172
#define GLU_NURBS_COLOR_DATA 100173
#define GLU_NURBS_TEXTURE_COORD_DATA 100174
#define GLU_NURBS_END_DATA 100175

/* NURBS: the names that the two extensions gave to the above */
#define GLU_NURBS_MODE_EXT 100160
#define GLU_NURBS_TESSELLATOR_EXT 100161
#define GLU_NURBS_RENDERER_EXT 100162
#define GLU_NURBS_BEGIN_EXT 100164
#define GLU_NURBS_VERTEX_EXT 100165
#define GLU_NURBS_NORMAL_EXT 100166
#define GLU_NURBS_COLOR_EXT 100167
#define GLU_NURBS_TEX_COORD_EXT 100168
#define GLU_NURBS_END_EXT 100169
#define GLU_NURBS_BEGIN_DATA_EXT 100170
#define GLU_NURBS_VERTEX_DATA_EXT 100171
#define GLU_NURBS_NORMAL_DATA_EXT 100172
#define GLU_NURBS_COLOR_DATA_EXT 100173
#define GLU_NURBS_TEX_COORD_DATA_EXT 100174
#define GLU_NURBS_END_DATA_EXT 100175
#define GLU_OBJECT_PARAMETRIC_ERROR_EXT 100208
#define GLU_OBJECT_PATH_LENGTH_EXT 100209

/* NURBS: errors, which gluErrorString describes */
#define GLU_NURBS_ERROR1 100251
#define GLU_NURBS_ERROR2 100252
#define GLU_NURBS_ERROR3 100253
#define GLU_NURBS_ERROR4 100254
#define GLU_NURBS_ERROR5 100255
#define GLU_NURBS_ERROR6 100256
#define GLU_NURBS_ERROR7 100257
#define GLU_NURBS_ERROR8 100258
#define GLU_NURBS_ERROR9 100259
#define GLU_NURBS_ERROR10 100260
#define GLU_NURBS_ERROR11 100261
#define GLU_NURBS_ERROR12 100262
#define GLU_NURBS_ERROR13 100263
#define GLU_NURBS_ERROR14 100264
#define GLU_NURBS_ERROR15 100265
#define GLU_NURBS_ERROR16 100266
#define GLU_NURBS_ERROR17 100267
#define GLU_NURBS_ERROR18 100268
#define GLU_NURBS_ERROR19 100269
#define GLU_NURBS_ERROR20 100270
#define GLU_NURBS_ERROR21 100271
#define GLU_NURBS_ERROR22 100272
#define GLU_NURBS_ERROR23 100273
#define GLU_NURBS_ERROR24 100274
#define GLU_NURBS_ERROR25 100275
#define GLU_NURBS_ERROR26 100276
#define GLU_NURBS_ERROR27 100277
#define GLU_NURBS_ERROR28 100278
#define GLU_NURBS_ERROR29 100279
#define GLU_NURBS_ERROR30 100280
#define GLU_NURBS_ERROR31 100281
#define GLU_NURBS_ERROR32 100282
#define GLU_NURBS_ERROR33 100283
#define GLU_NURBS_ERROR34 100284
#define GLU_NURBS_ERROR35 100285
#define GLU_NURBS_ERROR36 100286
#define GLU_NURBS_ERROR37 100287

#ifdef __cplusplus
class GLUnurbs;
class GLUquadric;
class GLUtesselator;
extern "C" {
#else
typedef struct GLUnurbs GLUnurbs;
typedef struct GLUquadric GLUquadric;
typedef struct GLUtesselator GLUtesselator;
#endif

/* GLU 1.1's names for the objects */
typedef GLUnurbs GLUnurbsObj;
typedef GLUquadric GLUquadricObj;
typedef GLUtesselator GLUtesselatorObj;
typedef GLUtesselator GLUtriangulatorObj;

/* Cast a callback to this type to register it. Declare the callback itself GLAPIENTRY. */
typedef void(GLAPIENTRY* _GLUfuncptr)(void);

#ifdef _WIN32
/* The names that Windows' SDK has for the types of the callbacks */
typedef void(GLAPIENTRY* GLUquadricErrorProc)(GLenum);
typedef void(GLAPIENTRY* GLUnurbsErrorProc)(GLenum);
typedef void(GLAPIENTRY* GLUtessBeginProc)(GLenum);
typedef void(GLAPIENTRY* GLUtessEdgeFlagProc)(GLboolean);
typedef void(GLAPIENTRY* GLUtessVertexProc)(void*);
typedef void(GLAPIENTRY* GLUtessEndProc)(void);
typedef void(GLAPIENTRY* GLUtessErrorProc)(GLenum);
typedef void(GLAPIENTRY* GLUtessCombineProc)(GLdouble[3], void* [4], GLfloat[4], void**);
typedef void(GLAPIENTRY* GLUtessBeginDataProc)(GLenum, void*);
typedef void(GLAPIENTRY* GLUtessEdgeFlagDataProc)(GLboolean, void*);
typedef void(GLAPIENTRY* GLUtessVertexDataProc)(void*, void*);
typedef void(GLAPIENTRY* GLUtessEndDataProc)(void*);
typedef void(GLAPIENTRY* GLUtessErrorDataProc)(GLenum, void*);
typedef void(GLAPIENTRY* GLUtessCombineDataProc)(GLdouble[3], void* [4], GLfloat[4], void**, void*);
#endif

/* ---- Strings ---- */

/* Describes a GL or GLU error code in static text, or returns null if the code is unknown. */
GLUAPI const GLubyte* GLAPIENTRY gluErrorString(GLenum error);

#ifdef _WIN32
/* gluErrorString in wide characters. */
GLUAPI const wchar_t* GLAPIENTRY gluErrorUnicodeStringEXT(GLenum error);
#ifdef UNICODE
#define gluErrorStringWIN(error) gluErrorUnicodeStringEXT(error)
#else
#define gluErrorStringWIN(error) ((const char*)gluErrorString(error))
#endif
#endif

/* Returns GLU_VERSION or GLU_EXTENSIONS as static text, or null for any other name. */
GLUAPI const GLubyte* GLAPIENTRY gluGetString(GLenum name);

/* Tells whether name is a whole word of the space-separated list. Either may be null. */
GLUAPI GLboolean GLAPIENTRY gluCheckExtension(const GLubyte* name, const GLubyte* extensions);

/* ---- Cameras: each call multiplies the current matrix ---- */

/* Moves the eye to the origin, the centre onto the -z axis, and turns up towards +y. */
GLUAPI void GLAPIENTRY gluLookAt(GLdouble eyeX, GLdouble eyeY, GLdouble eyeZ, GLdouble centreX,
                                 GLdouble centreY, GLdouble centreZ, GLdouble upX, GLdouble upY,
                                 GLdouble upZ);

/* A perspective with vertical field of view fovy and aspect = width / height. Does nothing if fovy
 * or aspect is 0, or if zNear equals zFar. */
GLUAPI void GLAPIENTRY gluPerspective(GLdouble fovy, GLdouble aspect, GLdouble zNear,
                                      GLdouble zFar);

/* glOrtho with its near plane at -1 and its far plane at 1. */
GLUAPI void GLAPIENTRY gluOrtho2D(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top);

/* Magnifies the window region centred on (x, y) to fill the viewport. Call it before the projection
 * is applied. Does nothing unless width and height are positive, and viewport is not null. */
GLUAPI void GLAPIENTRY gluPickMatrix(GLdouble x, GLdouble y, GLdouble width, GLdouble height,
                                     GLint* viewport);

/* ---- Projection: on failure, or for a null pointer, these only return GL_FALSE ---- */

/* Maps an object point to the window, depth 0 to 1. Fails if its clip w is 0. */
GLUAPI GLint GLAPIENTRY gluProject(GLdouble objX, GLdouble objY, GLdouble objZ,
                                   const GLdouble* modelview, const GLdouble* projection,
                                   const GLint* viewport, GLdouble* winX, GLdouble* winY,
                                   GLdouble* winZ);

/* Maps a window point back to object space. Fails if the matrices are singular or the point is at
 * infinity. Fastest when the matrices hold the same values as in the thread's last call. */
GLUAPI GLint GLAPIENTRY gluUnProject(GLdouble winX, GLdouble winY, GLdouble winZ,
                                     const GLdouble* modelview, const GLdouble* projection,
                                     const GLint* viewport, GLdouble* objX, GLdouble* objY,
                                     GLdouble* objZ);

/* gluUnProject for a given clip w and depth range. The result is not divided by objW. */
GLUAPI GLint GLAPIENTRY gluUnProject4(GLdouble winX, GLdouble winY, GLdouble winZ, GLdouble clipW,
                                      const GLdouble* modelview, const GLdouble* projection,
                                      const GLint* viewport, GLdouble depthNear, GLdouble depthFar,
                                      GLdouble* objX, GLdouble* objY, GLdouble* objZ,
                                      GLdouble* objW);

/* ---- Quadrics: shapes about the z axis, with at most 239 slices around it ----
 * Errors go to the callback, and the call then does nothing:
 *   GLU_INVALID_ENUM   an unknown callback, style, kind of normals or orientation
 *   GLU_INVALID_VALUE  a negative radius, under 2 slices, no stack or loop, or over 2^26 cells
 *   GLU_OUT_OF_MEMORY  a failed allocation
 */

/* Creates the settings for drawing quadrics, or returns null if memory is short. */
GLUAPI GLUquadric* GLAPIENTRY gluNewQuadric(void);

/* Frees a quadric. */
GLUAPI void GLAPIENTRY gluDeleteQuadric(GLUquadric* quadric);

/* Sets the GLU_ERROR callback, void (GLenum error), or clears it with null. */
GLUAPI void GLAPIENTRY gluQuadricCallback(GLUquadric* quadric, GLenum which, _GLUfuncptr callback);

/* Chooses GLU_FILL (the default), GLU_LINE, GLU_SILHOUETTE or GLU_POINT. */
GLUAPI void GLAPIENTRY gluQuadricDrawStyle(GLUquadric* quadric, GLenum style);

/* Chooses GLU_SMOOTH (the default), GLU_FLAT or GLU_NONE. */
GLUAPI void GLAPIENTRY gluQuadricNormals(GLUquadric* quadric, GLenum normals);

/* Makes shapes face GLU_OUTSIDE (the default) or GLU_INSIDE. */
GLUAPI void GLAPIENTRY gluQuadricOrientation(GLUquadric* quadric, GLenum orientation);

/* Turns texture coordinates on or off (the default). */
GLUAPI void GLAPIENTRY gluQuadricTexture(GLUquadric* quadric, GLboolean textured);

/* Draws a cylinder or cone, without caps, from z = 0 to z = height. GLU_INVALID_VALUE if the height
 * is negative, or is 0 and the radii are equal. */
GLUAPI void GLAPIENTRY gluCylinder(GLUquadric* quadric, GLdouble baseRadius, GLdouble topRadius,
                                   GLdouble height, GLint slices, GLint stacks);

/* Draws a disk or ring in the plane z = 0. GLU_INVALID_VALUE if the outer radius is 0, or less than
 * the inner. */
GLUAPI void GLAPIENTRY gluDisk(GLUquadric* quadric, GLdouble innerRadius, GLdouble outerRadius,
                               GLint slices, GLint loops);

/* Draws a sector of a disk. Angle 0 is the +y axis and 90 the +x axis. Its errors are gluDisk's. */
GLUAPI void GLAPIENTRY gluPartialDisk(GLUquadric* quadric, GLdouble innerRadius,
                                      GLdouble outerRadius, GLint slices, GLint loops,
                                      GLdouble startAngle, GLdouble sweepAngle);

/* Draws a sphere centred on the origin, with at most 239 stacks. */
GLUAPI void GLAPIENTRY gluSphere(GLUquadric* quadric, GLdouble radius, GLint slices, GLint stacks);

/* ---- Images: these obey GL's pixel store, and return 0 or a GLU error ----
 *   GLU_INVALID_ENUM       an unknown format or type
 *   GLU_INVALID_OPERATION  a packed type with the wrong format
 *   GLU_INVALID_VALUE      a negative size, or null pixels that would be read or written
 *   GLU_OUT_OF_MEMORY      a failed allocation, or a side of over 2^30 pixels
 * The six builders also return:
 *   GLU_INVALID_ENUM       GL_STENCIL_INDEX; GL_BITMAP in 3D
 *   GLU_INVALID_VALUE      a size of 0
 *   GLU_INVALID_OPERATION  no context, or one without colour indices or that kind of texture; a
 *                          bound pixel buffer that is too short, or cannot be read
 * They do not read GL's errors, and so return 0 even if GL refuses every level.
 */

/* Resizes an image with a box filter and converts its type. With no context it uses GL's default
 * pixel store. Colours are clamped to 0..1 and pass through 16 bits. The images may overlap, and
 * pixel buffers are ignored. If a size is 0, it does nothing and returns 0. */
GLUAPI GLint GLAPIENTRY gluScaleImage(GLenum format, GLsizei widthIn, GLsizei heightIn,
                                      GLenum typeIn, const void* dataIn, GLsizei widthOut,
                                      GLsizei heightOut, GLenum typeOut, GLvoid* dataOut);

/* Resizes a 1D image to a power of two that GL accepts, and loads it with all its mipmaps into the
 * bound texture. */
GLUAPI GLint GLAPIENTRY gluBuild1DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                          GLenum format, GLenum type, const void* data);

/* Takes a 1D image, a power of two in size, as mipmap number level, and loads mipmaps base to max
 * into the bound texture. GLU_INVALID_VALUE unless base is at least 0 and level <= base <= max <=
 * level + log2 of the longest side that is a power of two. */
GLUAPI GLint GLAPIENTRY gluBuild1DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                               GLenum format, GLenum type, GLint level, GLint base,
                                               GLint max, const void* data);

/* gluBuild1DMipmaps for a 2D texture or one face of a cube map. */
GLUAPI GLint GLAPIENTRY gluBuild2DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                          GLsizei height, GLenum format, GLenum type,
                                          const void* data);

/* gluBuild1DMipmapLevels for a 2D texture or one face of a cube map. */
GLUAPI GLint GLAPIENTRY gluBuild2DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                               GLsizei height, GLenum format, GLenum type,
                                               GLint level, GLint base, GLint max,
                                               const void* data);

/* gluBuild1DMipmaps for a 3D texture. */
GLUAPI GLint GLAPIENTRY gluBuild3DMipmaps(GLenum target, GLint internalFormat, GLsizei width,
                                          GLsizei height, GLsizei depth, GLenum format, GLenum type,
                                          const void* data);

/* gluBuild1DMipmapLevels for a 3D texture. */
GLUAPI GLint GLAPIENTRY gluBuild3DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width,
                                               GLsizei height, GLsizei depth, GLenum format,
                                               GLenum type, GLint level, GLint base, GLint max,
                                               const void* data);

/* ---- The polygon tessellator ----
 * Errors go to the error callback. A call that is out of order reports each one that was left out,
 * as GLU_TESS_MISSING_BEGIN_POLYGON and so on, and makes up for it. A polygon that is not ended is
 * discarded. A failed allocation, or over 2^26 vertices, gives one GLU_OUT_OF_MEMORY, and that
 * polygon is not drawn.
 */

/* Creates a tessellator, or returns null if memory is short. Reusing one is faster. */
GLUAPI GLUtesselator* GLAPIENTRY gluNewTess(void);

/* Frees a tessellator. Do not call this from one of its callbacks. */
GLUAPI void GLAPIENTRY gluDeleteTess(GLUtesselator* tess);

/* Sets a callback, or clears it with null. Each has a _DATA twin, which takes the polygon's data
 * as one more argument and is called in its place.
 *   GLU_TESS_BEGIN      void (GLenum primitive)
 *   GLU_TESS_EDGE_FLAG  void (GLboolean onBoundary); setting it gives separate triangles only
 *   GLU_TESS_VERTEX     void (void* vertexData)
 *   GLU_TESS_END        void (void)
 *   GLU_TESS_COMBINE    void (GLdouble xyz[3], void* from[4], GLfloat weights[4], void** made)
 *   GLU_TESS_ERROR      void (GLenum error)
 * GLU_INVALID_ENUM for any other. A callback may draw another polygon on the same tessellator.
 */
GLUAPI void GLAPIENTRY gluTessCallback(GLUtesselator* tess, GLenum which, _GLUfuncptr callback);

/* Sets GLU_TESS_WINDING_RULE (odd by default), GLU_TESS_BOUNDARY_ONLY (off) or GLU_TESS_TOLERANCE
 * (0 to 1; it has no effect). GLU_INVALID_ENUM for any other, and GLU_INVALID_VALUE for a bad rule
 * or tolerance. */
GLUAPI void GLAPIENTRY gluTessProperty(GLUtesselator* tess, GLenum which, GLdouble value);

/* Reads a property back. An unknown one gives GLU_INVALID_ENUM, and reads as 0. */
GLUAPI void GLAPIENTRY gluGetTessProperty(GLUtesselator* tess, GLenum which, GLdouble* value);

/* Gives the normal of the polygons' plane. With zero, the default, or a NaN, it is computed. */
GLUAPI void GLAPIENTRY gluTessNormal(GLUtesselator* tess, GLdouble x, GLdouble y, GLdouble z);

/* Opens a polygon. The _DATA callbacks receive polygonData. */
GLUAPI void GLAPIENTRY gluTessBeginPolygon(GLUtesselator* tess, GLvoid* polygonData);

/* Opens one closed outline of the polygon. */
GLUAPI void GLAPIENTRY gluTessBeginContour(GLUtesselator* tess);

/* Adds a vertex. The coordinates are copied; the callbacks receive vertexData. A null xyz is
 * ignored. A coordinate beyond GLU_TESS_MAX_COORD gives GLU_TESS_COORD_TOO_LARGE, and is clamped. A
 * NaN is no error: on an axis on which all other vertices agree it takes their value, and otherwise
 * its vertex is left out. */
GLUAPI void GLAPIENTRY gluTessVertex(GLUtesselator* tess, GLdouble* xyz, GLvoid* vertexData);

/* Closes the contour. */
GLUAPI void GLAPIENTRY gluTessEndContour(GLUtesselator* tess);

/* Tessellates the polygon and delivers it to the callbacks. Nothing is drawn after
 * GLU_TESS_NEED_COMBINE_CALLBACK (edges cross, and combine gives no data), GLU_OUT_OF_MEMORY (also
 * past 2^24 crossings) or GLU_INVALID_VALUE (rounding leaves no result). */
GLUAPI void GLAPIENTRY gluTessEndPolygon(GLUtesselator* tess);

/* GLU 1.1: opens a polygon and its first contour. */
GLUAPI void GLAPIENTRY gluBeginPolygon(GLUtesselator* tess);

/* GLU 1.1: closes a contour and opens the next. The type is ignored. */
GLUAPI void GLAPIENTRY gluNextContour(GLUtesselator* tess, GLenum type);

/* GLU 1.1: closes the last contour and the polygon. */
GLUAPI void GLAPIENTRY gluEndPolygon(GLUtesselator* tess);

/* ---- NURBS: strides count floats, and arrays are copied when passed ----
 * Errors go to the error callback. "Error n" is GLU_NURBS_ERRORn. A failed allocation gives
 * GLU_OUT_OF_MEMORY, as does a shape of over 2^30 vertices, 2^20 segments on one span or side of a
 * patch, or 2^20 points of trims.
 */

/* Creates a NURBS object, or returns null if memory is short. */
GLUAPI GLUnurbs* GLAPIENTRY gluNewNurbsRenderer(void);

/* Frees a NURBS object. */
GLUAPI void GLAPIENTRY gluDeleteNurbsRenderer(GLUnurbs* nurbs);

/* Sets a callback, or clears it with null. All but the first are used in GLU_NURBS_TESSELLATOR
 * mode only, and have a _DATA twin, which takes the object's data as one more argument.
 *   GLU_NURBS_ERROR                                    void (GLenum error)
 *   GLU_NURBS_BEGIN                                    void (GLenum primitive)
 *   GLU_NURBS_VERTEX, _NORMAL, _COLOR, _TEXTURE_COORD  void (GLfloat* values)
 *   GLU_NURBS_END                                      void (void)
 * GLU_INVALID_ENUM for any other.
 */
GLUAPI void GLAPIENTRY gluNurbsCallback(GLUnurbs* nurbs, GLenum which, _GLUfuncptr callback);

/* Sets the pointer that the _DATA callbacks receive. */
GLUAPI void GLAPIENTRY gluNurbsCallbackData(GLUnurbs* nurbs, GLvoid* data);

/* The extension's name for gluNurbsCallbackData. */
GLUAPI void GLAPIENTRY gluNurbsCallbackDataEXT(GLUnurbs* nurbs, GLvoid* data);

/* Sets a property. By default the object draws filled surfaces, sampled by GL's matrices so that no
 * edge is longer than 50 pixels. A tolerance of zero or less draws coarsely. GLU_INVALID_ENUM for
 * an unknown property or GLU_NURBS_MODE, and GLU_INVALID_VALUE for an unknown sampling method or
 * display mode. */
GLUAPI void GLAPIENTRY gluNurbsProperty(GLUnurbs* nurbs, GLenum which, GLfloat value);

/* Reads a property back. GLU_INVALID_ENUM for an unknown one. */
GLUAPI void GLAPIENTRY gluGetNurbsProperty(GLUnurbs* nurbs, GLenum which, GLfloat* value);

/* Gives the view to sample and cull by while GLU_AUTO_LOAD_MATRIX is off. GLU_INVALID_VALUE for a
 * null array. */
GLUAPI void GLAPIENTRY gluLoadSamplingMatrices(GLUnurbs* nurbs, const GLfloat* modelview,
                                               const GLfloat* projection, const GLint* viewport);

/* Opens a curve. Error 6 if one is open, which is then ended. */
GLUAPI void GLAPIENTRY gluBeginCurve(GLUnurbs* nurbs);

/* Adds a GL_MAP1_ map to the curve or, inside a trim, a GLU_MAP1_TRIM_ piece. It has knotCount -
 * order control points; the order is at most 24. Errors:
 *   1 to 5      a bad order; fewer knots than twice the order; an empty range; knots that decrease
 *               or are not finite; more equal knots than the order. The map is dropped.
 *   34 to 36    a negative stride; an unknown type; null points. The open shape draws nothing.
 *   24          it follows a polyline in one curve
 */
GLUAPI void GLAPIENTRY gluNurbsCurve(GLUnurbs* nurbs, GLint knotCount, GLfloat* knots, GLint stride,
                                     GLfloat* control, GLint order, GLenum type);

/* Draws the curve, or delivers it to the callbacks. Error 7 if none is open, and 9 if it has no
 * map. */
GLUAPI void GLAPIENTRY gluEndCurve(GLUnurbs* nurbs);

/* Opens a surface. Error 27 if one is open, which is then ended. */
GLUAPI void GLAPIENTRY gluBeginSurface(GLUnurbs* nurbs);

/* Adds a GL_MAP2_ map to the surface: positions, normals, colours or texture coordinates. Errors 1
 * to 5 and 34 to 36 are as for gluNurbsCurve. */
GLUAPI void GLAPIENTRY gluNurbsSurface(GLUnurbs* nurbs, GLint uKnotCount, GLfloat* uKnots,
                                       GLint vKnotCount, GLfloat* vKnots, GLint uStride,
                                       GLint vStride, GLfloat* control, GLint uOrder, GLint vOrder,
                                       GLenum type);

/* Draws the surface, or delivers it to the callbacks. Error 13 if none is open, and 12 if a trim
 * is. After 28 (trims wound the wrong way) and 29 (trims that cross) it is still drawn. 31 is a gap
 * of over 0.5% of the domain, and then nothing is drawn; or a trim point that is not finite, which
 * is left out. */
GLUAPI void GLAPIENTRY gluEndSurface(GLUnurbs* nurbs);

/* Opens a trim loop in the surface's parameter space. What lies to its left is kept. Error 15
 * outside a surface, and 16 inside a trim. */
GLUAPI void GLAPIENTRY gluBeginTrim(GLUnurbs* nurbs);

/* Adds straight pieces through GLU_MAP1_TRIM_2 or GLU_MAP1_TRIM_3 points to the loop. They are
 * divided only at knot lines. Errors 34 to 36 are as for gluNurbsCurve; 33 is a negative count, 22
 * a type that is no trim, 19 a call outside a trim, and 21 a polyline after a spline in one
 * curve. */
GLUAPI void GLAPIENTRY gluPwlCurve(GLUnurbs* nurbs, GLint count, GLfloat* points, GLint stride,
                                   GLenum type);

/* Closes the trim loop. Error 17 if none is open, and 18 if it has no curve. */
GLUAPI void GLAPIENTRY gluEndTrim(GLUnurbs* nurbs);

#ifdef __cplusplus
}
#endif

#endif
