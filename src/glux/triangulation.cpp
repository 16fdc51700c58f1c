// The tessellator without callbacks.
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

#include "base/buffer.hpp"
#include "gl/api.hpp"
#include "triangulate/triangulator.hpp"

#include <GL/glux.h>

using namespace glung;

namespace {

// The caller reads our crossings in place.
static_assert(sizeof(GLUXcrossing) == sizeof(tess::Crossing) &&
              offsetof(GLUXcrossing, sources) == offsetof(tess::Crossing, sources) &&
              offsetof(GLUXcrossing, weights) == offsetof(tess::Crossing, weights));

class Triangulation : public GLUXtriangulation {
 public:
  Triangulation() : GLUXtriangulation() {}

  GLenum fill(const double* coordinates, int dimensions, std::span<const GLuint> sizes,
              tess::WindingRule rule, Vec3d normal) {
    std::uint64_t count = 0;
    ends_.clear();
    for (const GLuint size : sizes) {
      count += size;
      if (count > tess::max_points) return GLU_OUT_OF_MEMORY;
      if (size != 0) ends_.push_back(static_cast<tess::Index>(count));
    }
    if (count == 0) return 0;
    if (coordinates == nullptr) return GLU_INVALID_VALUE;

    const triangulate::Result result =
        triangulator_.triangulate({coordinates, dimensions, ends_, rule, normal});
    switch (result.status) {
      case tess::Status::bad_coordinate: return GLU_TESS_COORD_TOO_LARGE;
      case tess::Status::unresolved: return GLU_INVALID_VALUE;
      case tess::Status::too_large: return GLU_OUT_OF_MEMORY;
      case tess::Status::ok: break;
    }
    triangles = result.corners.data();
    triangleCount = result.corners.size() / 3;
    crossings = reinterpret_cast<const GLUXcrossing*>(result.crossings.data());
    crossingCount = result.crossings.size();
    return 0;
  }

 private:
  triangulate::Triangulator triangulator_;
  Buffer<tess::Index, 8> ends_;
};

}  // namespace

GLUXtriangulation* GLAPIENTRY gluxNewTriangulation() try {
  return new Triangulation;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void GLAPIENTRY gluxDeleteTriangulation(GLUXtriangulation* triangulation) {
  delete static_cast<Triangulation*>(triangulation);
}

GLenum GLAPIENTRY gluxTriangulate(GLUXtriangulation* result, const GLdouble* points,
                                  GLint dimensions, const GLuint* sizes, size_t contourCount,
                                  GLenum windingRule, const GLdouble normal[3]) try {
  if (result == nullptr) return GLU_INVALID_VALUE;
  *result = {};
  if (windingRule < GLU_TESS_WINDING_ODD || windingRule > GLU_TESS_WINDING_ABS_GEQ_TWO)
    return GLU_INVALID_ENUM;
  if ((dimensions != 2 && dimensions != 3) || (sizes == nullptr && contourCount != 0))
    return GLU_INVALID_VALUE;
  const Vec3d facing = normal != nullptr ? Vec3d{normal[0], normal[1], normal[2]}
                                         : Vec3d{0, 0, dimensions == 2 ? 1.0 : 0.0};
  const auto rule = static_cast<tess::WindingRule>(windingRule - GLU_TESS_WINDING_ODD);
  return static_cast<Triangulation*>(result)->fill(points, dimensions, {sizes, contourCount}, rule,
                                                   facing);
} catch (const std::bad_alloc&) {
  return GLU_OUT_OF_MEMORY;
}
