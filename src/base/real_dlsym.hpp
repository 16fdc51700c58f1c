// The C library's dlsym, for a library that defines one of its own in order to see a program's
// lookups.
#pragma once

#include <dlfcn.h>

namespace glung {

// A sanitizer calls dlsym while it starts, before instrumented code or the guard of a static can
// work. So each file has its own copy, compiled as that file is, and the cache needs no guard.
static inline auto real_dlsym() {
  static constinit void* cached = nullptr;
  void* found = __atomic_load_n(&cached, __ATOMIC_RELAXED);
  // A symbol's version is that of the first glibc to have it on the architecture.
  static constexpr const char* versions[] = {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5",
                                             "GLIBC_2.0"};
  for (const char* version : versions) {
    if (found != nullptr) break;
    found = dlvsym(RTLD_NEXT, "dlsym", version);
    __atomic_store_n(&cached, found, __ATOMIC_RELAXED);
  }
  return reinterpret_cast<void* (*)(void*, const char*) noexcept>(found);
}

}  // namespace glung
