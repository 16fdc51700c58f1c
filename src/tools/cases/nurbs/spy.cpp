// The calls by which a GLU reads the view and draws, through GL's evaluators or with its own.
#include <vector>

#include "tools/harness/spy.hpp"

namespace {

// Without the gaps that the strides leave.
std::vector<float> packed(GLenum target, const GLfloat* points, int u_stride, int u_order,
                          int v_stride = 0, int v_order = 1) {
  constexpr int sizes[] = {4, 1, 3, 1, 2, 3, 4, 3, 4};
  const GLenum number = target - (target < GL_MAP2_COLOR_4 ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4);
  std::vector<float> result;
  for (int i = 0; i < u_order && number < std::size(sizes); ++i) {
    for (int j = 0; j < v_order; ++j) {
      const GLfloat* point = points + i * u_stride + j * v_stride;
      result.insert(result.end(), point, point + sizes[number]);
    }
  }
  return result;
}

}  // namespace

GL_SPY(glGetFloatv, (GLenum name, GLfloat* values), (name, values), name)
GL_SPY(glEnable, (GLenum name), (name), name)
GL_SPY(glMap1f,
       (GLenum target, GLfloat u0, GLfloat u1, GLint stride, GLint order, const GLfloat* p),
       (target, u0, u1, stride, order, p), target, u0, u1, order, packed(target, p, stride, order))
GL_SPY(glMap2f,
       (GLenum target, GLfloat u0, GLfloat u1, GLint u_stride, GLint u_order, GLfloat v0,
        GLfloat v1, GLint v_stride, GLint v_order, const GLfloat* p),
       (target, u0, u1, u_stride, u_order, v0, v1, v_stride, v_order, p), target, u0, u1, u_order,
       v0, v1, v_order, packed(target, p, u_stride, u_order, v_stride, v_order))
GL_SPY(glMapGrid1f, (GLint n, GLfloat u0, GLfloat u1), (n, u0, u1), n, u0, u1)
GL_SPY(glMapGrid2f, (GLint n, GLfloat u0, GLfloat u1, GLint m, GLfloat v0, GLfloat v1),
       (n, u0, u1, m, v0, v1), n, u0, u1, m, v0, v1)
GL_SPY(glMapGrid2d, (GLint n, GLdouble u0, GLdouble u1, GLint m, GLdouble v0, GLdouble v1),
       (n, u0, u1, m, v0, v1), n, u0, u1, m, v0, v1)
GL_SPY(glEvalCoord1f, (GLfloat u), (u), u)
GL_SPY(glEvalCoord2f, (GLfloat u, GLfloat v), (u, v), u, v)
GL_SPY(glEvalPoint1, (GLint i), (i), i)
GL_SPY(glEvalPoint2, (GLint i, GLint j), (i, j), i, j)
GL_SPY(glEvalMesh1, (GLenum mode, GLint i0, GLint i1), (mode, i0, i1), mode, i0, i1)
GL_SPY(glEvalMesh2, (GLenum mode, GLint i0, GLint i1, GLint j0, GLint j1), (mode, i0, i1, j0, j1),
       mode, i0, i1, j0, j1)

GL_SPY(glTexCoord4f, (GLfloat s, GLfloat t, GLfloat r, GLfloat q), (s, t, r, q), s, t, r, q)
GL_SPY(glColor4f, (GLfloat r, GLfloat g, GLfloat b, GLfloat a), (r, g, b, a), r, g, b, a)
GL_SPY(glIndexf, (GLfloat index), (index), index)
GL_SPY(glVertex4f, (GLfloat x, GLfloat y, GLfloat z, GLfloat w), (x, y, z, w), x, y, z, w)
