// The declarations of GL and GLU, and GL(glName)(arguments), the one way in which we call GL.
#pragma once

// Hidden, GLAD's slots are one load away.
#pragma GCC visibility push(hidden)
#include <glad/gl.h>
#pragma GCC visibility pop

#include <GL/glu.h>

#include <atomic>
#include <mutex>
#include <type_traits>

#include "gl/loader.hpp"

// Where no GL library has the function, the call does nothing and returns zero.
#define GL(name) (::glung::gl::Function<name>(#name))

namespace glung::gl {

template <auto& slot, class Pointer = std::remove_reference_t<decltype(slot)>>
class Function;

// GLAD's slot starts at a stub that looks the function up, overwrites the slot and calls the
// result. It neither locks nor tests for null, so the first call goes through both here.
template <auto& slot, class Result, class... Args>
class Function<slot, Result(GLAPIENTRY*)(Args...)> {
 public:
  explicit Function(const char* name) : name_(name) {}

  [[gnu::always_inline]] Result operator()(Args... args) const {
    if (bound_.load(std::memory_order_acquire)) [[likely]] {
      return slot(args...);
    }
    return first_call(name_, args...);
  }

 private:
  [[gnu::cold, gnu::noinline]] static Result first_call(const char* name, Args... args) {
    if (find(name) == nullptr) return Result();
    const auto lock = lock_binding();
    if constexpr (std::is_void_v<Result>) {
      slot(args...);
      bound_.store(true, std::memory_order_release);
    } else {
      const Result result = slot(args...);
      bound_.store(true, std::memory_order_release);
      return result;
    }
  }

  static inline std::atomic<bool> bound_ = false;
  const char* name_;
};

}  // namespace glung::gl
