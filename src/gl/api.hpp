// The declarations of GL and GLU, and GL(glName)(arguments), the one way in which we call GL.
#pragma once

// Hidden, GLAD's slots are one load away.
#pragma GCC visibility push(hidden)
#include <glad/gl.h>
#pragma GCC visibility pop

#include <GL/glu.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <type_traits>

#include "gl/loader.hpp"

// Where no GL library has the function, the call does nothing and returns zero.
#define GL(name) (::glung::gl::Function<name, #name>::address.load(std::memory_order_acquire))

namespace glung::gl {

// A string literal as a template's argument.
template <std::size_t size>
struct Name {
  constexpr Name(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size];
};

template <auto& slot, Name name, class Pointer = std::remove_reference_t<decltype(slot)>>
struct Function;

// GLAD's slot starts at a stub that looks the function up, overwrites the slot and calls the
// result. It neither locks nor tests for null, so the first call goes through both here.
template <auto& slot, Name name, class Result, class... Args>
struct Function<slot, name, Result(GLAPIENTRY*)(Args...)> {
  [[gnu::cold]] static Result GLAPIENTRY first_call(Args... args) {
    const Address found = find(name.text);
    if (found == nullptr) return Result();
    if (!serves_every_context(name.text)) {
      return reinterpret_cast<Result(GLAPIENTRY*)(Args...)>(found)(args...);
    }
    const auto lock = lock_binding();
    if constexpr (std::is_void_v<Result>) {
      slot(args...);
      address.store(slot, std::memory_order_release);
    } else {
      const Result result = slot(args...);
      address.store(slot, std::memory_order_release);
      return result;
    }
  }

  static inline constinit std::atomic<Result(GLAPIENTRY*)(Args...)> address = first_call;
};

}  // namespace glung::gl
