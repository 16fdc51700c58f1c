#include "tools/compare/recorder/binding.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstring>

#include "base/real_dlsym.hpp"
#include "tools/harness/opengl.hpp"

namespace glung::compare::recorder {
namespace {

std::array<std::atomic<void*>, entry::count> bound;

void* wrapper(entry::Index index) {
  return std::array{
#define GLU_ENTRY_POINT(name) reinterpret_cast<void*>(&::name),
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
  }[index];
}

entry::Index index_of(const char* name) {
  // A sanitizer calls dlsym() while it starts, before its strncmp() works.
  if (name[0] != 'g' || name[1] != 'l' || name[2] != 'u') return entry::none;
  int index = 0;
  while (index < entry::count && std::strcmp(name, entry_names[index]) != 0) ++index;
  return static_cast<entry::Index>(index);
}

// The handle is never closed, so the file stays where it is.
void* pin(const void* address) {
  return dlopen(file_of(address), RTLD_LAZY | RTLD_NOLOAD);
}

bool defines(const void* code, const char* name) {
  void* const handle = pin(code);
  const void* const found = handle == nullptr ? nullptr : real_dlsym()(handle, name);
  return found != nullptr && file_of(found) == file_of(code);
}

[[gnu::noinline]] void* look_up_for(const void* caller, void* handle, entry::Index index) {
  // A GLU that forwards to another one needs the real thing.
  const bool forwards = defines(caller, entry_names[index]);
  void* const found = real_dlsym()(handle, entry_names[index]);
  if (forwards || found == nullptr || found == wrapper(index)) return found;
  pin(found);
  // A second GLU in the same program is left to itself.
  void* first = nullptr;
  return bound[index].compare_exchange_strong(first, found) || first == found ? wrapper(index)
                                                                              : found;
}

}  // namespace

void* real_address(entry::Index index) {
  if (void* const address = bound[index]) return address;
  const char* const name = entry_names[index];
  void* address = real_dlsym()(RTLD_NEXT, name);
  // A plug-in's GLU is not in the global scope, but the loader knows it by this name.
  if (void* library = address == nullptr ? dlopen("libGLU.so.1", RTLD_LAZY) : nullptr) {
    address = real_dlsym()(library, name);
  }
  if (address == nullptr) {
    std::fprintf(stderr, "glu-compare: the program's GLU lacks %s\n", name);
    _exit(127);
  }
  pin(address);
  return bound[index] = address;
}

const char* file_of(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fname : "?";
}

}  // namespace glung::compare::recorder

// Programs such as PyOpenGL open GLU themselves, and preloading alone would miss their calls.
extern "C" void* dlsym(void* handle, const char* name) noexcept {
  using namespace glung::compare;
  const entry::Index index = recorder::index_of(name);
  if (index != entry::none && handle != RTLD_NEXT) {
    return recorder::look_up_for(__builtin_return_address(0), handle, index);
  }
  // This has to stay a tail call: the answer depends on which file asks.
  return glung::real_dlsym()(handle, name);
}
