#include "tools/harness/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <stdexcept>

namespace glung::harness {

Library::Library(const std::filesystem::path& file) : path(std::filesystem::absolute(file)) {
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  link_map* loaded = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, &loaded);
  if (!equivalent(path, loaded->l_name)) {
    throw std::runtime_error(std::string("the loader gave ") + loaded->l_name +
                             " in its place; run this without glu-run");
  }

#define GLU_ENTRY_POINT(name)                                      \
  (name) = reinterpret_cast<decltype(name)>(dlsym(handle, #name)); \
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
