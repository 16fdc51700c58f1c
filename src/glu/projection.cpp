// The calls that map points between object and window coordinates.
#include "matrix/projection.hpp"
#include "base/per_thread.hpp"
#include "gl/api.hpp"

using namespace glung;
using matrix::MatrixView;
using matrix::ViewportView;

namespace {

template <class... Pointers>
GLU_NG_INLINE bool any_null(Pointers... pointers) {
  return ((pointers == nullptr) || ...);
}

// False if the matrices are singular or the point is at infinity.
template <class R>
GLU_NG_INLINE bool unproject(Vec3d window, double clip_w, const GLdouble* modelview,
                             const GLdouble* projection, const GLint* viewport,
                             simd::Double4<R>& object) {
  if (any_null(modelview, projection, viewport)) return false;
  auto& cache = PerThread<matrix::InverseCache<R>>::get();
  const auto* inverse = cache.find(MatrixView(modelview, 16), MatrixView(projection, 16));
  if (inverse == nullptr) return false;
  object = matrix::unproject(window, clip_w, *inverse, ViewportView(viewport, 4));
  return object[3] != 0;
}

// The kernels take the entry points' own arguments, so that dispatching is a single jump.

constexpr auto project_point = []<class R>(R /*registers*/, double x, double y, double z,
                                           const GLdouble* modelview, const GLdouble* projection,
                                           const GLint* viewport, GLdouble* win_x, GLdouble* win_y,
                                           GLdouble* win_z) GLU_NG_INLINE_LAMBDA -> GLint {
  Vec3d window;
  if (any_null(modelview, projection, viewport, win_x, win_y, win_z) ||
      !matrix::project({x, y, z}, matrix::columns_of<R>(MatrixView(modelview, 16)),
                       matrix::columns_of<R>(MatrixView(projection, 16)), ViewportView(viewport, 4),
                       window)) {
    return GL_FALSE;
  }
  *win_x = window.x;
  *win_y = window.y;
  *win_z = window.z;
  return GL_TRUE;
};

constexpr auto unproject_point =
    []<class R>(R /*registers*/, double x, double y, double z, const GLdouble* modelview,
                const GLdouble* projection, const GLint* viewport, GLdouble* obj_x, GLdouble* obj_y,
                GLdouble* obj_z) GLU_NG_INLINE_LAMBDA -> GLint {
  simd::Double4<R> object;
  if (any_null(obj_x, obj_y, obj_z) ||
      !unproject({x, y, z}, 1, modelview, projection, viewport, object)) {
    return GL_FALSE;
  }
  object = object / object[3];
  *obj_x = object[0];
  *obj_y = object[1];
  *obj_z = object[2];
  return GL_TRUE;
};

constexpr auto unproject_homogeneous =
    []<class R>(R /*registers*/, double x, double y, double z, double clip_w,
                const GLdouble* modelview, const GLdouble* projection, const GLint* viewport,
                GLdouble* obj_x, GLdouble* obj_y, GLdouble* obj_z, GLdouble* obj_w)
        GLU_NG_INLINE_LAMBDA -> GLint {
  simd::Double4<R> object;
  if (any_null(obj_x, obj_y, obj_z, obj_w) ||
      !unproject({x, y, z}, clip_w, modelview, projection, viewport, object)) {
    return GL_FALSE;
  }
  *obj_x = object[0];
  *obj_y = object[1];
  *obj_z = object[2];
  *obj_w = object[3];
  return GL_TRUE;
};

}  // namespace

GLint GLAPIENTRY gluProject(GLdouble objX, GLdouble objY, GLdouble objZ, const GLdouble* modelview,
                            const GLdouble* projection, const GLint* viewport, GLdouble* winX,
                            GLdouble* winY, GLdouble* winZ) {
  return simd::dispatch(project_point, objX, objY, objZ, modelview, projection, viewport, winX,
                        winY, winZ);
}

GLint GLAPIENTRY gluUnProject(GLdouble winX, GLdouble winY, GLdouble winZ,
                              const GLdouble* modelview, const GLdouble* projection,
                              const GLint* viewport, GLdouble* objX, GLdouble* objY,
                              GLdouble* objZ) {
  return simd::dispatch(unproject_point, winX, winY, winZ, modelview, projection, viewport, objX,
                        objY, objZ);
}

GLint GLAPIENTRY gluUnProject4(GLdouble winX, GLdouble winY, GLdouble winZ, GLdouble clipW,
                               const GLdouble* modelview, const GLdouble* projection,
                               const GLint* viewport, GLdouble depthNear, GLdouble depthFar,
                               GLdouble* objX, GLdouble* objY, GLdouble* objZ, GLdouble* objW) {
  return simd::dispatch(unproject_homogeneous, winX, winY,
                        (winZ - depthNear) / (depthFar - depthNear), clipW, modelview, projection,
                        viewport, objX, objY, objZ, objW);
}
