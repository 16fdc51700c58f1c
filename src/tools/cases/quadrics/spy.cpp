// The calls by which a GLU draws in immediate mode.
#include "tools/harness/spy.hpp"

GL_SPY(glBegin, (GLenum mode), (mode), mode)
GL_SPY(glEnd, (), (), )
GL_SPY(glNormal3f, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), x, y, z)
GL_SPY(glTexCoord2f, (GLfloat s, GLfloat t), (s, t), s, t)
GL_SPY(glVertex3f, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), x, y, z)
