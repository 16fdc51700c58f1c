// The C library's dlsym, for a library that defines one of its own in order to see a program's
// lookups.
#pragma once

#include <dlfcn.h>

#include <initializer_list>

namespace glung {

inline auto real_dlsym() {
  using Lookup = void* (*)(void*, const char*) noexcept;
  // A symbol's version is that of the first glibc to have it on the architecture.
  static const auto lookup = [] {
    void* found = nullptr;
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5", "GLIBC_2.0"}) {
      if (found == nullptr) found = dlvsym(RTLD_NEXT, "dlsym", version);
    }
    return reinterpret_cast<Lookup>(found);
  }();
  return lookup;
}

}  // namespace glung
