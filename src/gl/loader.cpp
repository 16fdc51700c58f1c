#include "gl/loader.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <glad/gl.h>

#include <cstdint>

namespace glung::gl {

#ifdef _WIN32

Address find(const char* name) {
  static const HMODULE library = LoadLibraryW(L"opengl32.dll");
  if (library == nullptr) return nullptr;
  const auto exported = [](const char* symbol) {
    return reinterpret_cast<Address>(GetProcAddress(library, symbol));
  };
  if (const Address address = exported(name)) return address;

  // opengl32.dll stops at GL 1.1; the rest comes from the current context's driver. Some drivers
  // answer an unknown name with -1 to 3 in place of null.
  const auto ask_driver = reinterpret_cast<Address(WINAPI*)(LPCSTR)>(exported("wglGetProcAddress"));
  const Address address = ask_driver(name);
  return reinterpret_cast<std::uintptr_t>(address) + 1 <= 4 ? nullptr : address;
}

#else

Address find(const char* name) {
  // What the program itself would call comes first: that may be OSMesa, or a tracer.
  if (void* address = dlsym(RTLD_DEFAULT, name)) return reinterpret_cast<Address>(address);

  // The program loaded GL privately, or reaches it only through EGL.
  static void* const library = []() -> void* {
    for (const char* file : {"libOpenGL.so.0", "libGL.so.1", "libGLESv2.so.2"}) {
      if (void* handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL)) return handle;
    }
    return nullptr;
  }();
  return library == nullptr ? nullptr : reinterpret_cast<Address>(dlsym(library, name));
}

#endif

std::unique_lock<std::recursive_mutex> lock_binding() {
  // Recursive, because GL may call the program's debug callback, which may call us.
  static std::recursive_mutex binding;
  std::unique_lock lock(binding);
  glung_gladSetGLOnDemandLoader(find);
  return lock;
}

}  // namespace glung::gl
