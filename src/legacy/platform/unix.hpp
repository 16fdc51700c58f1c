// What the parts that stand in front of GLX and EGL share. Their types are declared as what they
// are in the ABI, so that the library builds without either's headers.
#pragma once

#include "legacy/platform/current.hpp"

namespace glung::legacy {

using Handle = void*;
using XID = unsigned long;

// Calls the system's function of that name. One that is missing returns zero.
template <gl::Name name, class Result = int, class... Args>
Result call_system(Args... args) {
  static std::atomic<gl::Address> slot;
  gl::Address address = slot.load(std::memory_order_relaxed);
  if (address == nullptr) address = driver::bind(slot, name.text);
  return address == nullptr ? Result() : reinterpret_cast<Result (*)(Args...)>(address)(args...);
}

// Our GL, GLX or EGL function of that name, or null.
gl::Address own_function(std::string_view name);

// From launch.cpp.
extern "C" {
EXPORT Handle glXCreateContext(Handle display, Handle visual, Handle share, int direct);
EXPORT Handle glXCreateNewContext(Handle display, Handle config, int type, Handle share,
                                  int direct);
EXPORT Handle glXCreateContextAttribsARB(Handle display, Handle config, Handle share, int direct,
                                         const int* attributes);
EXPORT Handle eglCreateContext(Handle display, Handle config, Handle share, const int* attributes);
EXPORT unsigned eglQueryContext(Handle display, Handle context, int name, int* value);
EXPORT unsigned eglBindAPI(unsigned api);
EXPORT unsigned eglChooseConfig(Handle display, const int* attributes, Handle* configs, int size,
                                int* count);
}

}  // namespace glung::legacy
