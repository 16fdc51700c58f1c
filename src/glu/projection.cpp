// The calls that map points between object and window coordinates.
#include "matrix/projection.hpp"

#include <optional>

#include "gl/api.hpp"

using namespace glung;
using matrix::MatrixView;
using matrix::ViewportView;

namespace {

template <class... Pointers>
GLU_NG_INLINE bool any_null(Pointers... pointers) {
  return ((pointers == nullptr) || ...);
}

// Not inlined, since GCC would look the thread's storage up again at each use.
template <class R>
[[gnu::noinline]] matrix::InverseCache<R>& inverse_cache() {
  static constinit thread_local matrix::InverseCache<R> cache;
  return cache;
}

// False if the matrices are singular or the point is at infinity.
template <class R>
GLU_NG_INLINE bool unproject(Vec3d window, double clip_w, std::optional<Vec2d> depths,
                             const GLdouble* modelview, const GLdouble* projection,
                             const GLint* viewport, simd::Double4<R>& object) {
  if (any_null(modelview, projection, viewport)) return false;
  auto& cache = inverse_cache<R>();
  const auto* inverse = cache.find(MatrixView(modelview, 16), MatrixView(projection, 16));
  if (inverse == nullptr) return false;
  // As in Mesa, an empty range of depths is divided by, and can trap, only after that test.
  if (depths) window.z = (window.z - depths->x) / (depths->y - depths->x);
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
      !unproject({x, y, z}, 1, std::nullopt, modelview, projection, viewport, object)) {
    return GL_FALSE;
  }
  object = matrix::divided_by_w(object);
  *obj_x = object[0];
  *obj_y = object[1];
  *obj_z = object[2];
  return GL_TRUE;
};

constexpr auto unproject_homogeneous =
    []<class R>(R /*registers*/, double x, double y, double z, double clip_w, Vec2d depths,
                const GLdouble* modelview, const GLdouble* projection, const GLint* viewport,
                GLdouble* obj_x, GLdouble* obj_y, GLdouble* obj_z, GLdouble* obj_w)
        GLU_NG_INLINE_LAMBDA -> GLint {
  simd::Double4<R> object;
  if (any_null(obj_x, obj_y, obj_z, obj_w) ||
      !unproject({x, y, z}, clip_w, depths, modelview, projection, viewport, object)) {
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
  return simd::dispatch(unproject_homogeneous, winX, winY, winZ, clipW, Vec2d{depthNear, depthFar},
                        modelview, projection, viewport, objX, objY, objZ, objW);
}
