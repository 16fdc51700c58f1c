#include "tools/harness/spy.hpp"

#include <dlfcn.h>

namespace glung::harness {

void* Spy::real_address(const char* name) {
  return dlsym(RTLD_NEXT, name);
}

}  // namespace glung::harness
