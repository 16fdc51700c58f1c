// Windows binds each import to the DLL that is named with it, so the program's spies do not come
// first by themselves. The program exports them, and they are written into a GLU's import table.
#include "tools/harness/loader.hpp"

#include "tools/harness/spy.hpp"

#include <windows.h>

#include <cstring>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace glung::harness {
namespace {

HMODULE windows_gl() {
  return GetModuleHandleW(L"opengl32.dll");
}

// A GLU that asks for a function by name gets the spy too, provided that GL has the function.
void* spy_or(void* real, const char* name) {
  void* const spy = find_export(GetModuleHandleW(nullptr), name);
  return real != nullptr && spy != nullptr ? spy : real;
}

void* WINAPI watched_driver_function(const char* name) {
  return spy_or(reinterpret_cast<void*>(wglGetProcAddress(name)), name);
}

void* watched_gl_function(const char* name) {
  if (std::strcmp(name, "wglGetProcAddress") == 0) {
    return reinterpret_cast<void*>(watched_driver_function);
  }
  return spy_or(find_export(windows_gl(), name), name);
}

void* WINAPI watched_export(HMODULE library, const char* name) {
  return library == windows_gl() && !IS_INTRESOURCE(name) ? watched_gl_function(name)
                                                          : find_export(library, name);
}

template <class T>
T* inside(HMODULE library, std::size_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<char*>(library) + offset);
}

const IMAGE_NT_HEADERS& headers_of(HMODULE library) {
  return *inside<IMAGE_NT_HEADERS>(library, inside<IMAGE_DOS_HEADER>(library, 0)->e_lfanew);
}

IMAGE_NT_HEADERS headers_in(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  IMAGE_DOS_HEADER start{};
  IMAGE_NT_HEADERS headers{};
  file.read(reinterpret_cast<char*>(&start), sizeof start).seekg(start.e_lfanew);
  file.read(reinterpret_cast<char*>(&headers), sizeof headers);
  return headers;
}

void overwrite(void*& slot, void* function) {
  DWORD protection = 0;
  if (!VirtualProtect(&slot, sizeof slot, PAGE_EXECUTE_READWRITE, &protection)) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
  }
  slot = function;
  VirtualProtect(&slot, sizeof slot, protection, &protection);
}

void plant_spies(HMODULE library) {
  const DWORD imports =
      headers_of(library).OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  if (imports == 0) return;
  for (auto* dll = inside<IMAGE_IMPORT_DESCRIPTOR>(library, imports); dll->Name != 0; ++dll) {
    if (dll->OriginalFirstThunk == 0) continue;
    const bool is_gl = GetModuleHandleA(inside<char>(library, dll->Name)) == windows_gl();
    auto* slot = inside<void*>(library, dll->FirstThunk);
    for (auto* entry = inside<ULONG_PTR>(library, dll->OriginalFirstThunk); *entry != 0;
         ++entry, ++slot) {
      if (IMAGE_SNAP_BY_ORDINAL(*entry)) continue;
      const char* const name = inside<char>(library, *entry + offsetof(IMAGE_IMPORT_BY_NAME, Name));
      if (is_gl) overwrite(*slot, watched_gl_function(name));
      if (std::strcmp(name, "GetProcAddress") == 0) {
        overwrite(*slot, reinterpret_cast<void*>(watched_export));
      }
    }
  }
}

}  // namespace

void* load_privately(const std::filesystem::path& absolute_path) {
  const IMAGE_NT_HEADERS wanted = headers_in(absolute_path);
  if (wanted.Signature == IMAGE_NT_SIGNATURE &&
      wanted.FileHeader.Machine != IMAGE_FILE_MACHINE_AMD64) {
    throw std::runtime_error(
        wanted.FileHeader.Machine == IMAGE_FILE_MACHINE_I386
            ? "wrong architecture: it is for 32-bit x86, and this program for 64-bit x86-64"
            : "wrong architecture: it is not for x86-64");
  }
  // A whole path gets a DLL of its own, even where one of that name is loaded already, as
  // opengl32.dll's own glu32.dll is. The dot keeps Windows from adding ".dll".
  std::filesystem::path name = absolute_path;
  if (!name.has_extension()) name += '.';
  const HMODULE library =
      LoadLibraryExW(name.make_preferred().c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  if (library == nullptr) {
    const DWORD error = GetLastError();
    throw std::runtime_error(error == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                             : error == ERROR_BAD_EXE_FORMAT
                                 ? "it is damaged, or a DLL that it needs is not for x86-64"
                                 : std::system_category().message(static_cast<int>(error)));
  }
  // Wine puts its own in place under the path that was asked for, so the path would prove nothing.
  const IMAGE_NT_HEADERS& loaded = headers_of(library);
  if (std::memcmp(&loaded.FileHeader, &wanted.FileHeader, sizeof wanted.FileHeader) != 0 ||
      loaded.OptionalHeader.SizeOfImage != wanted.OptionalHeader.SizeOfImage) {
    throw std::runtime_error(
        "the loader gave another DLL in its place; under Wine, set WINEDLLOVERRIDES=glu32=n,b");
  }
  plant_spies(library);
  return library;
}

void* find_export(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void* Spy::real_address(const char* name) {
  // opengl32.dll stops at GL 1.1. The rest is the driver's, and a process has one context.
  void* const address = find_export(windows_gl(), name);
  return address != nullptr ? address : reinterpret_cast<void*>(wglGetProcAddress(name));
}

}  // namespace glung::harness
