// The driver's own GL, as driver::BindTexture(...). Only platform/ knows where it is.
#pragma once

#include <array>
#include <atomic>
#include <string_view>
#include <vector>

#include "gl/api.hpp"

namespace glung::legacy::driver {

// WebGL is ES 3 without a texture's swizzle, and with stricter rules for buffers.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_webgl = true;
#else
inline constexpr bool is_webgl = false;
#endif

// Looks a command up, and keeps it in the slot if it serves every context. Null if there is none.
gl::Address bind(std::atomic<gl::Address>& slot, const char* name);

extern std::atomic<gl::Address> slots[];

// A command that the driver lacks does nothing.
template <class Result, class... Args>
Result call(int number, const char* name, Args... args) {
  gl::Address address = slots[number].load(std::memory_order_relaxed);
  if (address == nullptr) address = bind(slots[number], name);
  if (address == nullptr) return Result();
  return reinterpret_cast<Result(GLAPIENTRY*)(Args...)>(address)(args...);
}

#undef MemoryBarrier  // Windows has a macro of that name.
#include "driver.inc"

template <std::size_t count>
std::array<GLint, count> integers(GLenum name) {
  std::array<GLint, count> values{};
  GetIntegerv(name, values.data());
  return values;
}

template <std::size_t count>
std::array<GLfloat, count> floats(GLenum name) {
  std::array<GLfloat, count> values{};
  GetFloatv(name, values.data());
  return values;
}

inline GLint integer(GLenum name) {
  return integers<1>(name)[0];
}

inline std::vector<std::string_view> extensions() {
  std::vector<std::string_view> names(integer(GL_NUM_EXTENSIONS));
  for (GLuint i = 0; i < names.size(); ++i)
    names[i] = reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, i));
  return names;
}

inline void set_enabled(GLenum capability, bool on) {
  on ? Enable(capability) : Disable(capability);
}

// Switches a capability for as long as it lives, unless that is GL_NONE.
class Switched {
 public:
  Switched(GLenum capability, bool on)
      : capability_(capability),
        on_(on),
        changes_(capability != GL_NONE && (IsEnabled(capability) != GL_FALSE) != on) {
    if (changes_) set_enabled(capability_, on_);
  }
  ~Switched() {
    if (changes_) set_enabled(capability_, !on_);
  }
  Switched(const Switched&) = delete;
  Switched& operator=(const Switched&) = delete;

 private:
  GLenum capability_;
  bool on_, changes_;
};

// Binds a buffer for as long as it lives. `binding` is the name by which the target is queried.
class BoundBuffer {
 public:
  BoundBuffer(GLenum target, GLenum binding, GLuint name)
      : target_(target), outer_(integer(binding)) {
    BindBuffer(target, name);
  }
  ~BoundBuffer() { BindBuffer(target_, outer_); }
  BoundBuffer(const BoundBuffer&) = delete;
  BoundBuffer& operator=(const BoundBuffer&) = delete;

 private:
  GLenum target_;
  GLuint outer_;
};

// GL takes an offset into a buffer as a pointer.
inline const void* as_pointer(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace glung::legacy::driver
