// The recorder's own GL calls. It links no GL library, which could take the place of the program's.
#include "gl/loader.hpp"
#include "tools/harness/opengl.hpp"

namespace {

template <class Number>
void ask(const char* function, GLenum name, Number* values) {
  static const auto get = reinterpret_cast<void (*)(GLenum, Number*)>(glung::gl::find(function));
  if (get != nullptr) get(name, values);
}

}  // namespace

void glGetIntegerv(GLenum name, GLint* values) {
  ask("glGetIntegerv", name, values);
}

void glGetFloatv(GLenum name, GLfloat* values) {
  ask("glGetFloatv", name, values);
}
