#include "gl/state.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

#include "gl/context.hpp"

namespace glung::gl {
namespace {

// The most values that a query of ES can write: a matrix, or one of three lists of formats.
std::size_t longest_answer(GLenum name) {
  constexpr GLenum shader_binary_formats = 0x8DF8, shader_binary_format_count = 0x8DF9;
  constexpr GLenum program_binary_formats = 0x87FF, program_binary_format_count = 0x87FE;
  switch (name) {
    case GL_COMPRESSED_TEXTURE_FORMATS: return integer(GL_NUM_COMPRESSED_TEXTURE_FORMATS);
    case shader_binary_formats: return integer(shader_binary_format_count);
    case program_binary_formats: return integer(program_binary_format_count);
    default: return 16;
  }
}

void get_integers(GLenum name, GLint* values) {
  GL(glGetIntegerv)(name, values);
}

}  // namespace

void get(GLenum name, double* values) {
  if (!Version().is_embedded) return GL(glGetDoublev)(name, values);
  get_doubles_from_es(name, values, {get, get_integers});
}

void get_doubles_from_es(GLenum name, double* values, Queries queries) {
  // GL does not say how many it wrote, so the room is marked first.
  constexpr std::uint32_t unwritten = 0x7fc61f5b;  // a NaN
  std::vector<float> floats(longest_answer(name) + 1, std::bit_cast<float>(unwritten));
  std::vector<GLint> integers(floats.size());
  queries.floats(name, floats.data());
  for (std::size_t i = 0; std::bit_cast<std::uint32_t>(floats[i]) != unwritten; ++i) {
    values[i] = floats[i];
    if (!std::isgreaterequal(std::abs(floats[i]), 0x1p24F)) continue;
    // A float this large may be an integer that has been rounded.
    queries.integers(name, integers.data());
    if (static_cast<float>(integers[i]) == floats[i]) values[i] = integers[i];
  }
}

}  // namespace glung::gl
