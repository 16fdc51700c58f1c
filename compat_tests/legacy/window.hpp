// Off-screen contexts that can be switched and shared, and their pictures.
#pragma once

#include <EGL/egl.h>

#include <array>
#include <string>
#include <vector>

#include "tools/harness/opengl.hpp"

namespace glung::test {

// On the first, calls go straight to the driver, which makes it the oracle. The last asks for
// GL 2.1, and gets what GLUX_LEGACY_CONTEXT says.
enum class Api { compatibility, core, es, converted };

const char* name_of(Api api);

// RGBA with depth and stencil. It is current once made.
class Window {
 public:
  static constexpr int side = 96;

  // Throws if the driver refuses, or if it has the fixed pipeline where it should not.
  explicit Window(Api api, const Window* shares_with = nullptr);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  void make_current() const;
  // From the first swap on, the library gathers primitives.
  void swap() const;

 private:
  Api api_;
  EGLSurface surface_;
  EGLContext context_;
};

// A function of the system's GL, of which the library sees nothing.
void* drivers_function(const char* name);
#define DRIVER(name) reinterpret_cast<decltype(&(name))>(drivers_function(#name))

using Rgba = std::array<GLubyte, 4>;
using Pixels = std::vector<Rgba>;

inline constexpr Rgba red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};
inline constexpr Rgba unpainted = {};

Pixels read_window();
Rgba pixel_at(int x = Window::side / 2, int y = Window::side / 2);
// What has reached the driver so far.
Rgba drivers_pixel();
// Covers the window.
void paint(Rgba colour);

struct Difference {
  Difference(const Pixels& expected, const Pixels& actual);

  // At most 2% of the drawn pixels are off by more than 8 of 255.
  bool is_match() const { return wrong * 50 <= drawn; }

  int drawn = 0, wrong = 0;
};

// If GLU_NG_TEST_PICTURES names a folder, saves the two there, side by side.
void save_pictures(const std::string& name, const Pixels& expected, const Pixels& actual);

}  // namespace glung::test
