// The calls by which a GLU changes the current matrix.
#include <span>

#include "tools/harness/spy.hpp"

GL_SPY(glMultMatrixf, (const GLfloat* m), (m), std::span(m, 16))
GL_SPY(glMultMatrixd, (const GLdouble* m), (m), std::span(m, 16))
GL_SPY(glTranslatef, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), x, y, z)
GL_SPY(glTranslated, (GLdouble x, GLdouble y, GLdouble z), (x, y, z), x, y, z)
GL_SPY(glScalef, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), x, y, z)
GL_SPY(glOrtho, (GLdouble l, GLdouble r, GLdouble b, GLdouble t, GLdouble n, GLdouble f),
       (l, r, b, t, n, f), l, r, b, t, n, f)
