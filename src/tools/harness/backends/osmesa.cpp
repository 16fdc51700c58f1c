#include <stdexcept>

#include "tools/harness/context.hpp"
#include "tools/harness/opengl.hpp"

#include <GL/osmesa.h>

namespace glung::harness {

struct Context::State {
  Bytes pixels;
  OSMesaContext context = nullptr;

  ~State() { OSMesaDestroyContext(context); }
};

Context::Context(Profile profile, int width, int height) : state_(std::make_unique<State>()) {
  const bool core = profile == Profile::core_3_3;
  const int attributes[] = {
      OSMESA_FORMAT,
      OSMESA_RGBA,
      OSMESA_DEPTH_BITS,
      24,
      OSMESA_PROFILE,
      core ? OSMESA_CORE_PROFILE : OSMESA_COMPAT_PROFILE,
      OSMESA_CONTEXT_MAJOR_VERSION,
      core ? 3 : 1,
      OSMESA_CONTEXT_MINOR_VERSION,
      core ? 3 : 0,
      0,
  };
  state_->pixels.resize(std::size_t{4} * width * height);
  if (supports(profile)) state_->context = OSMesaCreateContextAttribs(attributes, nullptr);
  if (state_->context == nullptr ||
      !OSMesaMakeCurrent(state_->context, state_->pixels.data(), GL_UNSIGNED_BYTE, width, height)) {
    throw std::runtime_error("OSMesa cannot make a context");
  }
}

Context::~Context() {
  OSMesaMakeCurrent(nullptr, nullptr, GL_UNSIGNED_BYTE, 0, 0);
}

bool Context::supports(Profile profile) {
  return profile < Profile::es_1;
}

}  // namespace glung::harness
