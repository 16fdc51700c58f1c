// On Windows, a function past GL 1.1 belongs to the current context's driver, and ES may be
// ANGLE's.
#include <windows.h>

#include <GL/glu.h>

#include <array>
#include <cstdio>
#include <string_view>

#include "mock_gl.hpp"

namespace {

constexpr GLenum texture_3d = 0x806F;

std::array<int, 2> uploads = {};

template <int number>
void APIENTRY upload(GLenum, GLint, GLint, GLsizei, GLsizei, GLsizei, GLint, GLenum, GLenum,
                     const void*) {
  ++uploads[number];
}

template <int number>
void* driver(const char* name) {
  return std::string_view(name) == "glTexImage3D" ? reinterpret_cast<void*>(&upload<number>)
                                                  : nullptr;
}

int fail(const char* what) {
  std::printf("FAILED: %s\n", what);
  return 1;
}

// Programs that were written for Windows' SDK name the callbacks' types.
[[maybe_unused]] constexpr GLUtessBeginProc begin = nullptr;
[[maybe_unused]] constexpr GLUtessCombineDataProc combine = nullptr;

}  // namespace

int main() {
  const HMODULE angle = LoadLibraryW(L"libGLESv2.dll");
  const auto angles_hash = reinterpret_cast<decltype(&mock_take_hash)>(
      reinterpret_cast<void*>(GetProcAddress(angle, "mock_take_hash")));
  const std::uint64_t no_calls = angles_hash();
  const std::array<GLubyte, 32> pixels = {};

  for (const MockDriver context : {driver<0>, driver<1>, driver<0>}) {
    mock_make_current(context);
    gluBuild3DMipmapLevels(texture_3d, 4, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 0, 0, 1,
                           pixels.data());
  }
  if (uploads != std::array{4, 2}) return fail("each driver gets its own context's calls");

  for (const bool on_angle : {false, true, false}) {
    mock_make_current(on_angle ? nullptr : driver<0>);
    gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    if ((angles_hash() != no_calls) != on_angle || (mock_take_hash() != no_calls) == on_angle) {
      return fail("ANGLE gets the calls when Windows has no context");
    }
  }
  return 0;
}
