// GL and GLU as a program sees them. Tools and tests link GL and call it directly.
#pragma once

#define GL_GLEXT_PROTOTYPES 1
#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glu.h>
