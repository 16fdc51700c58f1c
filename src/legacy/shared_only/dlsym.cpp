// SDL, GLFW, GLAD and PyOpenGL open GL themselves, and so would go round a library that is merely
// linked ahead of it. Their lookups get our functions too.
#include "base/real_dlsym.hpp"
#include "legacy/platform/unix.hpp"

namespace {

[[gnu::noinline]] void* look_up_in(void* library, const char* name) {
  void* const found = glung::real_dlsym()(library, name);
  const glung::gl::Address own = found == nullptr ? nullptr : glung::legacy::own_function(name);
  return own != nullptr ? reinterpret_cast<void*>(own) : found;
}

// A driver's own parts look each other up by the same names, and must get the real thing.
[[gnu::noinline]] bool is_system_library(const void* code) {
  Dl_info info{};
  const std::string_view path = dladdr(code, &info) != 0 ? info.dli_fname : "";
  const std::string_view file = path.substr(path.rfind('/') + 1);
  for (const char* start : {"libGL.", "libGLX", "libGLdispatch", "libEGL", "libglapi", "libgallium",
                            "libnvidia", "librenderdoc"}) {
    if (file.starts_with(start)) return true;
  }
  return file.ends_with("_dri.so");
}

}  // namespace

extern "C" EXPORT void* dlsym(void* handle, const char* name) noexcept {
  // A sanitizer calls this while it starts, before its string functions work.
  const char* const rest = name[0] == 'e' ? name + 1 : name;
  if (rest[0] == 'g' && rest[1] == 'l' && handle != RTLD_NEXT && handle != RTLD_DEFAULT &&
      !is_system_library(__builtin_return_address(0))) {
    return look_up_in(handle, name);
  }
  // This has to stay a tail call: the answer depends on which file asks.
  return glung::real_dlsym()(handle, name);
}
