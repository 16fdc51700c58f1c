#include "delaunay/delaunay.hpp"

#include <new>

#include "gl/api.hpp"

#include <GL/glux.h>

GLenum GLAPIENTRY gluxTriangulateDelaunay(GLUXtriangulation* result, const GLdouble* points,
                                          GLint dimensions, const GLuint* sizes,
                                          size_t contourCount, GLenum windingRule,
                                          const GLdouble normal[3]) try {
  using glung::Vec3d;
  const GLenum error =
      gluxTriangulate(result, points, dimensions, sizes, contourCount, windingRule, normal);
  if (error != 0 || result->triangleCount == 0) return error;
  const Vec3d facing = normal != nullptr ? Vec3d{normal[0], normal[1], normal[2]}
                                         : Vec3d{0, 0, dimensions == 2 ? 1.0 : 0.0};
  const auto* const crossings = reinterpret_cast<const glung::tess::Crossing*>(result->crossings);
  // The triangles are in the result's own memory, and constant only to the caller.
  result->triangleCount = glung::delaunay::improve(
      {points, dimensions, {sizes, contourCount}, facing, {crossings, result->crossingCount}},
      {const_cast<GLuint*>(result->triangles), 3 * result->triangleCount});
  return 0;
} catch (const std::bad_alloc&) {
  *result = {};
  return GLU_OUT_OF_MEMORY;
}
