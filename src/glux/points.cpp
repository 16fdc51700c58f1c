// The calls that map arrays of points.
#include "matrix/points.hpp"
#include "gl/api.hpp"

#include <GL/glux.h>

using namespace glung;

namespace {

template <auto map>
std::size_t map_points(double* out, const double* in, std::size_t count, const double* modelview,
                       const double* projection, const GLint* viewport) {
  if (out == nullptr || in == nullptr || modelview == nullptr || projection == nullptr ||
      viewport == nullptr) {
    return 0;
  }
  return map({out, 3 * count}, {in, 3 * count},
             {matrix::MatrixView(modelview, 16), matrix::MatrixView(projection, 16),
              matrix::ViewportView(viewport, 4)});
}

}  // namespace

size_t GLAPIENTRY gluxProjectPoints(GLdouble* window, const GLdouble* object, size_t count,
                                    const GLdouble modelview[16], const GLdouble projection[16],
                                    const GLint viewport[4]) {
  return map_points<matrix::project_points>(window, object, count, modelview, projection, viewport);
}

size_t GLAPIENTRY gluxUnProjectPoints(GLdouble* object, const GLdouble* window, size_t count,
                                      const GLdouble modelview[16], const GLdouble projection[16],
                                      const GLint viewport[4]) {
  return map_points<matrix::unproject_points>(object, window, count, modelview, projection,
                                              viewport);
}
