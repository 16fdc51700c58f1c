// GL and GLU as a program sees them. Tools and tests link GL and call it directly.
#pragma once

#if defined(_WIN32) && !defined(APIENTRY)
// With these, gl.h does without windows.h and its macros, and the spies can define its functions.
#define APIENTRY __stdcall
#define WINGDIAPI
#endif

#define GL_GLEXT_PROTOTYPES 1
#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glu.h>
