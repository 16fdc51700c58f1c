// A DLL with one of GLU's entry points, and the fault that its folder is named for. Like
// Microsoft's, it imports opengl32.dll by name.
#include <windows.h>

#include <GL/gl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cwchar>

namespace {

std::array<wchar_t, 1000> own_path;

bool has_fault(const wchar_t* folder) {
  return std::wcsstr(own_path.data(), folder) != nullptr;
}

}  // namespace

extern "C" BOOL WINAPI DllMain(HINSTANCE self, DWORD /*reason*/, void* /*reserved*/) {
  GetModuleFileNameW(self, own_path.data(), own_path.size());
  return TRUE;
}

extern "C" __declspec(dllexport) void APIENTRY
    gluOrtho2D(double left, double right, double bottom, double top) {
  std::puts("a word from the library");
  std::fflush(stdout);
  if (has_fault(L"\\crash\\")) *static_cast<volatile int*>(nullptr) = 1;
  if (has_fault(L"\\exit\\")) std::exit(0);
  if (has_fault(L"\\hang\\")) Sleep(INFINITE);
  glOrtho(left, right, bottom, top, -1, has_fault(L"\\deep\\") ? 2 : 1);
}
