// The calls that make, choose and set up contexts.
#include <algorithm>
#include <new>
#include <utility>

#include "gl/state.hpp"
#include "pipeline/context.hpp"

using namespace glung;
using pipeline::Error;

GLUXcontext* GLAPIENTRY gluxCreateContext() try {
  return new GLUXcontext;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void GLAPIENTRY gluxMakeCurrent(GLUXcontext* context) {
  const pipeline::Context* const former = std::exchange(pipeline::current(), context);
  if (former == nullptr || !former->is_for_one_mesh) return;
  pipeline::raise_without_context(former->error);
  delete former;
}

void GLAPIENTRY gluxDestroyContext(GLUXcontext* context) {
  if (context == pipeline::current()) gluxMakeCurrent(nullptr);
  delete context;
}

GLenum GLAPIENTRY gluxGetError() {
  if (pipeline::Context* const context = pipeline::current()) {
    if (context->refuses_call()) return GL_NO_ERROR;
    const Error error = std::exchange(context->error, Error::none);
    if (error != Error::none) return static_cast<GLenum>(error);
    // Windows answers with an endless error where there is no GL context.
    if (!gl::has_context()) return GL_NO_ERROR;
  } else if (pipeline::error_without_context() != Error::none) {
    return static_cast<GLenum>(std::exchange(pipeline::error_without_context(), Error::none));
  }
  return gl::take_error();
}

void GLAPIENTRY gluxAttribLocations(GLint position, GLint normal, GLint texCoord, GLint color) {
  pipeline::Context* const context = pipeline::current();
  if (context == nullptr || context->refuses_change()) return;
  const gl::Locations locations = {position, normal, texCoord, color};
  for (const int location : locations) {
    if (location >= 0 && std::ranges::count(locations, location) > 1) {
      return context->raise(Error::invalid_value);
    }
  }
  context->canvas.locations = locations;
}

void GLAPIENTRY gluxCacheLimit(size_t bytes) {
  pipeline::Context* const context = pipeline::current();
  if (context != nullptr && !context->refuses_call()) context->canvas.set_cache_limit(bytes);
}
