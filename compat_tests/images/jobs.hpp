// Jobs written out by hand, and what a library makes of them.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "support/differential.hpp"
#include "tools/cases/images/case.hpp"

namespace glung::test {

using cases::Images;
using harness::Bytes;
using harness::Context;
using harness::Library;
using namespace cases::images;

inline constexpr std::array<double, 4> colour = {0.8, 0.4, 0.6, 1};

// A call of the ...Mipmaps builder with as many dimensions as there are sides.
inline Job builder(const std::vector<int>& sides, GLenum format = GL_RGBA,
                   GLenum type = GL_UNSIGNED_BYTE) {
  constexpr std::array<GLenum, 3> targets = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D};
  const auto side = [&](std::size_t axis) { return axis < sides.size() ? sides[axis] : 1; };
  return {.call = static_cast<Call>(sides.size()),
          .target = targets.at(sides.size() - 1),
          .format = format,
          .type = type,
          .width = side(0),
          .height = side(1),
          .depth = side(2)};
}

inline Job with_levels(Job job, int level, int base, int max) {
  job.call = static_cast<Call>(static_cast<int>(job.call) + 3);
  job.level = level;
  job.base = base;
  job.max = max;
  return job;
}

inline Job scaling(std::array<int, 2> from, std::array<int, 2> to, GLenum format = GL_RGBA,
                   GLenum type = GL_UNSIGNED_BYTE) {
  Job job = builder({from[0], from[1]}, format, type);
  job.call = Call::scale;
  job.out_width = to[0];
  job.out_height = to[1];
  job.out_type = type;
  return job;
}

// Stores value(x, y, z, component) as the job's pixels, in the job's layout.
template <class Value>
Job filled(Job job, const Value& value) {
  const Layout layout = input_layout(job);
  Texels texels(layout.format, layout.type, layout.size);
  texels.fill(value);
  job.pixels.assign(layout.byte_size(), 0);
  layout.write(texels, job.pixels.data());
  return job;
}

// The stored number nearest to a fraction of the type's range.
inline double stored(GLenum type_name, int component, double fraction) {
  const Type& type = *find_type(type_name);
  return type.kind == Type::Kind::real ? fraction : std::round(fraction * type.largest(component));
}

inline Job in_one_colour(const Job& job) {
  return filled(job, [&](int, int, int, int c) { return stored(job.type, c, colour.at(c)); });
}

// The same noise for any layout.
inline Job noisy(const Job& job) {
  harness::Random random(1);
  return filled(job, [&](int, int, int, int c) { return stored(job.type, c, random.real(0, 1)); });
}

// The levels that GL is handed, or gluScaleImage's output.
inline std::vector<Texels> images_of(const Job& job, const Library& glu = ours()) {
  std::vector<Texels> images;
  for (const harness::Event& event : Images::observe(job, glu)) {
    if (const auto layout = layout_in(job, event)) {
      images.push_back(layout->read(std::get<Bytes>(event.values.back()).data()));
    }
  }
  REQUIRE(!images.empty());
  return images;
}

inline GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// A texture that is bound for as long as it lives.
class BoundTexture {
 public:
  explicit BoundTexture(GLenum target) {
    glGenTextures(1, &name_);
    glBindTexture(target, name_);
  }
  ~BoundTexture() { glDeleteTextures(1, &name_); }
  BoundTexture(const BoundTexture&) = delete;
  BoundTexture& operator=(const BoundTexture&) = delete;

 private:
  GLuint name_ = 0;
};

}  // namespace glung::test
