// The porting API of the shared library, which the benchmark times and AllocationWatch sees.
#pragma once

#include <dlfcn.h>

#include "support/libraries.hpp"

#include <GL/glux.h>

#define SHARED(name) (reinterpret_cast<decltype(&::name)>(::glung::test::shared_address(#name)))
// Declares a member that holds the call, under the call's own name.
#define SHARED_MEMBER(name) decltype(&::name) name = SHARED(name)  // NOLINT(*-macro-parentheses)

namespace glung::test {

inline void* shared_address(const char* name) {
  static void* const library = dlopen(ours().path.c_str(), RTLD_NOW | RTLD_LOCAL);
  return dlsym(library, name);
}

// A context of the shared library, current for as long as it lives.
class SharedContext {
 public:
  SharedContext() { SHARED(gluxMakeCurrent)(context); }
  ~SharedContext() { SHARED(gluxDestroyContext)(context); }
  SharedContext(const SharedContext&) = delete;
  SharedContext& operator=(const SharedContext&) = delete;

  GLUXcontext* const context = SHARED(gluxCreateContext)();
};

}  // namespace glung::test
