// The calls that make, choose and set up contexts.
#include "glux/context.hpp"

#ifdef __linux__
#include <unistd.h>
#endif

#include <algorithm>
#include <new>
#include <utility>

#include "gl/state.hpp"

using namespace glung;
using glux::Error;

GLUXcontext* GLAPIENTRY gluxCreateContext() try {
  auto* const context = new GLUXcontext;
  ++glux::context_count;
  return context;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void GLAPIENTRY gluxMakeCurrent(GLUXcontext* context) {
  glux::thread_context = context;
#ifdef __linux__
  static thread_local const bool is_main_thread = gettid() == getpid();
  if (is_main_thread) {
    glux::main_thread = __builtin_thread_pointer();
    glux::main_thread_context = context;
  }
#endif
}

void GLAPIENTRY gluxDestroyContext(GLUXcontext* context) {
  if (context == nullptr) return;
  if (context == glux::thread_context) gluxMakeCurrent(nullptr);
  delete context;
  --glux::context_count;
}

GLenum GLAPIENTRY gluxGetError() {
  if (glux::Context* const context = glux::current()) {
    if (context->refuses_call()) return GL_NO_ERROR;
    const Error error = std::exchange(context->error, Error::none);
    if (error != Error::none) return static_cast<GLenum>(error);
    // Windows answers with an endless error where there is no GL context.
    if (!gl::has_context()) return GL_NO_ERROR;
  }
  return gl::take_error();
}

void GLAPIENTRY gluxAttribLocations(GLint position, GLint normal, GLint texCoord, GLint color) {
  glux::Context* const context = glux::current();
  if (context == nullptr || context->refuses_call()) return;
  const gl::Locations locations = {position, normal, texCoord, color};
  for (const int location : locations) {
    if (location >= 0 && std::ranges::count(locations, location) > 1) {
      return context->raise(Error::invalid_value);
    }
  }
  context->canvas.locations = locations;
}

void GLAPIENTRY gluxCacheLimit(size_t bytes) {
  glux::Context* const context = glux::current();
  if (context != nullptr && !context->refuses_call()) context->canvas.set_cache_limit(bytes);
}
