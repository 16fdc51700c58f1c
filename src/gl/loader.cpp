#include "gl/loader.hpp"

#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#include <link.h>
#endif

#include <glad/gl.h>

#include <cstdint>
#include <span>

namespace glung::gl {

#ifdef _WIN32

namespace {

Address exported_by(HMODULE library, const char* name) {
  return library == nullptr ? nullptr : reinterpret_cast<Address>(GetProcAddress(library, name));
}

Address from_windows(const char* name) {
  static const HMODULE library = LoadLibraryW(L"opengl32.dll");
  return exported_by(library, name);
}

// ANGLE's ES, if the program has loaded it. Windows' GL knows nothing of its contexts.
Address from_angle(const char* name) {
  return exported_by(GetModuleHandleW(L"libGLESv2.dll"), name);
}

// A DLL that the program imports, and that stands in front of Windows' GL, as a tracer or a layer
// does. Elsewhere the loader's order of symbols sees to that.
Address from_layer(const char* name) {
  const auto* const base = reinterpret_cast<const char*>(GetModuleHandleW(nullptr));
  const auto* const headers = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
  const DWORD imports =
      headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  if (imports == 0) return nullptr;
  for (auto* dll = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + imports); dll->Name != 0;
       ++dll) {
    const Address address = exported_by(GetModuleHandleA(base + dll->Name), name);
    if (address != nullptr && address != from_windows(name) && address != from_angle(name))
      return address;
  }
  return nullptr;
}

bool has_windows_context() {
  const auto current = reinterpret_cast<HGLRC(WINAPI*)()>(from_windows("wglGetCurrentContext"));
  return current != nullptr && current() != nullptr;
}

}  // namespace

Address find(const char* name) {
  const Address layers = from_layer(name);
  return layers != nullptr ? layers : find_in_system(name);
}

Address find_in_system(const char* name) {
  if (const Address address = from_angle(name); address && !has_windows_context()) return address;
  if (const Address address = from_windows(name)) return address;

  // opengl32.dll stops at GL 1.1; the rest comes from the current context's driver. Some drivers
  // answer an unknown name with -1 to 3 in place of null.
  const auto ask = reinterpret_cast<Address(WINAPI*)(LPCSTR)>(from_windows("wglGetProcAddress"));
  const Address address = ask == nullptr ? nullptr : ask(name);
  return reinterpret_cast<std::uintptr_t>(address) + 1 <= 4 ? nullptr : address;
}

// The next context may be on another driver, or on ANGLE.
bool serves_every_context(const char* name) {
  return from_windows(name) != nullptr && from_angle(name) == nullptr;
}

#elif !defined(__EMSCRIPTEN__)  // A browser is served by webgl.cpp.

namespace {

// The library that we link, as Mesa's GLU does. It passes each call to the current context's
// driver.
constexpr const char* dispatcher = "libOpenGL.so.0";

bool is_code(void* address) {
  const auto holds = [](dl_phdr_info* file, std::size_t, void* wanted) -> int {
    for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
      const auto offset =
          reinterpret_cast<std::uintptr_t>(wanted) - file->dlpi_addr - segment.p_vaddr;
      if (segment.p_type == PT_LOAD && offset < segment.p_memsz) return segment.p_flags & PF_X;
    }
    return 0;
  };
  return dl_iterate_phdr(holds, address) != 0;
}

// A program with a loader of its own may have a variable that is named like the function.
Address function_in(void* scope, const char* name) {
  void* const address = dlsym(scope, name);
  return address != nullptr && is_code(address) ? reinterpret_cast<Address>(address) : nullptr;
}

void* if_loaded(const char* file) {
  return dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
}

bool has_current_context(void* library) {
  const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(function_in(library, "glGetString"));
  return get_string != nullptr && get_string(GL_VERSION) != nullptr;
}

// Of the GL libraries that are loaded, even privately, the one that has the current context, or
// else the first. Null if none is loaded.
void* choose_loaded_library() {
  void* first = nullptr;
  for (const char* file : {dispatcher, "libGL.so.1", "libOSMesa.so.8", "libOSMesa.so.6",
                           "libGLESv2.so.2", "libGLESv2.so"}) {
    void* const library = if_loaded(file);
    if (library != nullptr && has_current_context(library)) return library;
    if (first == nullptr) first = library;
  }
  return first;
}

void* load_library() {
  for (const char* file : {dispatcher, "libGL.so.1", "libGLESv2.so.2"}) {
    if (void* const library = dlopen(file, RTLD_LAZY)) return library;
  }
  return nullptr;
}

bool is_the_dispatchers(Address address, const char* name) {
  void* const library = if_loaded(dispatcher);
  return library != nullptr && function_in(library, name) == address;
}

}  // namespace

Address find(const char* name) {
  // What the loader would bind Mesa's GLU to comes first: that may be OSMesa, or a tracer. But the
  // dispatcher may be there only because we link it, while the program draws with another GL.
  const Address bound = function_in(RTLD_DEFAULT, name);
  if (bound != nullptr && !is_the_dispatchers(bound, name)) return bound;

  static void* const loaded = choose_loaded_library();
  if (const Address address = loaded ? function_in(loaded, name) : nullptr) return address;

  // We were built without GL, and the program reaches its own only through EGL.
  static void* const system = load_library();
  return system == nullptr ? nullptr : function_in(system, name);
}

bool serves_every_context(const char* /*name*/) {
  return true;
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
