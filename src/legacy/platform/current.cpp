#include "legacy/platform/current.hpp"

#include <GL/glux_legacy.h>

#include <cstring>

#include "gl/context.hpp"

namespace glung::legacy {

constinit thread_local ThreadState this_thread;
std::atomic<bool> has_unseen_commands;
std::atomic<gl::Address> driver::slots[driver::command_count];

namespace {

struct Registry {
  std::recursive_mutex mutex;
  std::map<const void*, std::shared_ptr<Context>> contexts;  // null with the fixed pipeline
  std::map<const void*, int> converted;                      // with their legacy versions
  int groups = 0;
};

// Never destroyed, as programs call GL from their own destructors.
Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

// A context that is destroyed while it is current lives until it is released.
struct Holder {
  std::shared_ptr<Context> context;
  // Handlers that run at exit may still draw, so a context that the registry holds stays current.
  ~Holder() {
    if (context.use_count() == 1) this_thread = {.is_told_of_changes = true};
    has_ended = true;
  }

  static inline constinit thread_local bool has_ended = false;
};
thread_local Holder held;

Context* hold(const std::shared_ptr<Context>& context) {
  if (!Holder::has_ended) held.context = context;
  return this_thread.context = context.get();
}

bool holds_marker(const SharedObjects& objects) {
  std::array<char, 64> text{};
  if (driver::IsShader(objects.marker) == GL_FALSE) return false;
  driver::GetShaderSource(objects.marker, text.size(), nullptr, text.data());
  return objects.marker_text == text.data();
}

// We may not have seen the context made, so the driver is asked with whom it shares.
std::shared_ptr<SharedObjects> find_shared_objects() {
  for (const auto& [handle, other] : registry().contexts) {
    if (other != nullptr && holds_marker(*other->shared)) return other->shared;
  }
  auto objects = std::make_shared<SharedObjects>();
  objects->marker_text = "// libglux-legacy " + std::to_string(++registry().groups);
  objects->marker = driver::CreateShader(GL_VERTEX_SHADER);
  const char* const text = objects->marker_text.c_str();
  driver::ShaderSource(objects->marker, 1, &text, nullptr);
  return objects;
}

std::shared_ptr<Context> make_context(const void* handle) {
  // gl::Context's calls come back through our exports, which pass them on while we have no context.
  const gl::Context kind;
  if (kind.profile == gl::Profile::compatibility || kind.major < 3) return nullptr;
  auto context = std::make_shared<Context>(kind.is_embedded, find_shared_objects());
  if (was_converted(handle)) context->legacy_version = registry().converted[handle];
  return context;
}

// A new context may get the handle of one that was destroyed unseen, except in a browser.
bool is_outdated(const Context* context) {
  return !driver::is_webgl && context != nullptr && !context->renderer.is_in_current_context();
}

}  // namespace

Context* find_current() try {
  const void* const handle = current_handle();
  if (handle == this_thread.handle && !is_outdated(this_thread.context)) return this_thread.context;

  this_thread.handle = handle;
  hold(nullptr);
  if (handle == nullptr) return nullptr;

  const std::lock_guard lock(registry().mutex);
  auto& contexts = registry().contexts;
  const auto known = contexts.find(handle);
  // That a context has the fixed pipeline is quick to find again, and so is never outdated.
  if (known == contexts.end() || known->second == nullptr || is_outdated(known->second.get())) {
    contexts[handle] = make_context(handle);
  }
  return hold(contexts[handle]);
} catch (const std::bad_alloc&) {
  this_thread = {};
  return nullptr;
}

void note_conversion(const void* handle, int legacy_version) {
  const std::lock_guard lock(registry().mutex);
  registry().converted[handle] = legacy_version;
}

bool was_converted(const void* handle) {
  const std::lock_guard lock(registry().mutex);
  return registry().converted.contains(handle);
}

void forget_context(const void* handle) {
  const std::lock_guard lock(registry().mutex);
  if (Holder::has_ended && handle == this_thread.handle) this_thread.context = nullptr;
  registry().contexts.erase(handle);
  registry().converted.erase(handle);
}

gl::Address driver::bind(std::atomic<gl::Address>& slot, const char* name) {
  const gl::Address address = system_function(name);
  if (gl::serves_every_context(name)) slot.store(address, std::memory_order_relaxed);
  return address;
}

}  // namespace glung::legacy

using namespace glung::legacy;

EXPORT GLUXlegacyproc gluxLegacyGetProcAddress(const char* name) {
  if (name == nullptr) return nullptr;
  if (const glung::gl::Address own = own_command(name)) return own;
  const glung::gl::Address address = system_function(name);
  if (address != nullptr) has_unseen_commands = true;
  return address;
}

EXPORT void gluxLegacyEndFrame() {
  Context* const c = current();
  if (c == nullptr) return;
  if (c->open_run) return c->raise(GL_INVALID_OPERATION);
  c->flush();
  c->sees_frames_end = true;
}
