#include "tools/harness/library.hpp"

#include <array>

#include "tools/harness/loader.hpp"

namespace glung::harness {

Library::Library(const std::filesystem::path& file) : path(std::filesystem::absolute(file)) {
  void* const handle = load_privately(path);

#define GLU_ENTRY_POINT(name)                                            \
  (name) = reinterpret_cast<decltype(name)>(find_export(handle, #name)); \
  if ((name) == nullptr) missing.emplace_back(#name);
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
}

bool reaches_context(const Library& glu) {
  std::array<GLfloat, 16> matrix{};
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glu.gluOrtho2D(0, 4, 0, 4);
  glGetFloatv(GL_MODELVIEW_MATRIX, matrix.data());
  glPopMatrix();
  return matrix[0] != 0 && matrix[0] != 1;
}

}  // namespace glung::harness
