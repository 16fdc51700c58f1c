// Which GL context is current on this thread.
#pragma once

#include <atomic>
#include <string_view>

#include "legacy/context.hpp"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

namespace glung::legacy {

struct ThreadState {
  Context* context = nullptr;
  const void* handle = nullptr;  // the window system's
  bool is_told_of_changes = false;
};

extern constinit thread_local ThreadState this_thread;

// Asks the window system, and gives a context that is new to us its state.
Context* find_current();

// Null if there is none, or if it has the fixed pipeline.
inline Context* current() {
  const ThreadState& state = this_thread;
  const bool is_known = state.is_told_of_changes || (state.context && state.context->open_run);
  return is_known ? state.context : find_current();
}

void note_conversion(const void* handle, int legacy_version);
bool was_converted(const void* handle);
void forget_context(const void* handle);

// Set once the program has the address of a command that we do not wrap. Such a call could overtake
// a gathered draw, so nothing is gathered after that.
extern std::atomic<bool> has_unseen_commands;

// Our export of that name, or null.
gl::Address own_command(std::string_view name);

// Each system has its own of these.
const void* current_handle();
void show_back_buffer();
gl::Address system_function(const char* name);
// Whether every lookup of a GL, GLX or EGL function comes through us.
bool sees_every_call();

}  // namespace glung::legacy
