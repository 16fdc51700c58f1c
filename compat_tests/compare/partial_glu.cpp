// A GLU that has one entry point.
#include "tools/harness/opengl.hpp"

const GLubyte* gluGetString(GLenum /*name*/) {
  return nullptr;
}
