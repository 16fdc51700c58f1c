#pragma once

#include <array>
#include <memory>

#include "support/catch.hpp"
#include "support/libraries.hpp"
#include "tools/harness/context.hpp"
#include "tools/harness/random.hpp"

#include <GL/glux.h>

namespace glung::test {

template <class T>
using Matrix = std::array<T, 16>;

template <class T>
inline constexpr Matrix<T> identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

template <auto destroy>
struct Deleter {
  void operator()(auto* object) const { destroy(object); }
};

using OwnedContext = std::unique_ptr<GLUXcontext, Deleter<gluxDestroyContext>>;
using OwnedMesh = std::unique_ptr<GLUXmesh, Deleter<gluxDeleteMesh>>;
using OwnedQuadric = std::unique_ptr<GLUquadric, Deleter<gluDeleteQuadric>>;

inline OwnedContext current_glux_context() {
  OwnedContext context(gluxCreateContext());
  gluxMakeCurrent(context.get());
  return context;
}

// For drawing whose picture does not matter. It can also be a stage of a pipeline.
inline GLuint least_program() {
  const char* const text = "#version 140\nvoid main() { gl_Position = vec4(0); }";
  return glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &text);
}

template <std::size_t count>
std::array<double, count> reals(harness::Random& random, double low, double high) {
  std::array<double, count> values;
  for (double& value : values) value = random.real(low, high);
  return values;
}

template <class Draw>
OwnedMesh capture(Draw draw) {
  REQUIRE(gluxBeginMesh());
  draw();
  OwnedMesh mesh(gluxEndMesh());
  REQUIRE(mesh != nullptr);
  return mesh;
}

}  // namespace glung::test
