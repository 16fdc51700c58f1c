#include "tools/harness/loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include <stdexcept>

#include "tools/harness/spy.hpp"

namespace glung::harness {

void* load_privately(const std::filesystem::path& absolute_path) {
  void* const library = dlopen(absolute_path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  link_map* loaded = nullptr;
  dlinfo(library, RTLD_DI_LINKMAP, &loaded);
  if (!equivalent(absolute_path, loaded->l_name)) {
    throw std::runtime_error(std::string("the loader gave ") + loaded->l_name +
                             " in its place; run this without glu-run");
  }
  return library;
}

void* find_export(void* library, const char* name) {
  return dlsym(library, name);
}

void* Spy::real_address(const char* name) {
  return dlsym(RTLD_NEXT, name);
}

}  // namespace glung::harness
