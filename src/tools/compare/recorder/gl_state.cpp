// The recorder's own GL calls. It links no GL library, which could take the place of the program's,
// and asks a context nothing that would leave an error for the program to find.
#include "gl/loader.hpp"
#include "gl/version.hpp"
#include "tools/harness/opengl.hpp"

#define FIND(like, name) reinterpret_cast<decltype(&(like))>(glung::gl::find(name))

namespace {

const char* string_of(unsigned name) {
  static const auto get = FIND(glGetString, "glGetString");
  return get != nullptr ? reinterpret_cast<const char*>(get(name)) : nullptr;
}

}  // namespace

void glGetIntegerv(GLenum name, GLint* values) {
  static const auto get = FIND(glGetIntegerv, "glGetIntegerv");
  if (glung::gl::Version(string_of).can_query(name)) get(name, values);
}

// For the matrices. A ported program keeps those in glux, which asks GL for any other program.
void glGetFloatv(GLenum name, GLfloat* values) {
  static const auto from_glux = FIND(glGetFloatv, "gluxGetFloatv");
  static const auto get = from_glux != nullptr ? from_glux : FIND(glGetFloatv, "glGetFloatv");
  if (get != nullptr) get(name, values);
}
