#include "tools/cases/state/watch.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/harness/spy.hpp"

namespace glung::cases {
namespace {

constexpr std::size_t most_changes = 4;

struct Query {
  enum class Of { context, texture, environment, light, material };

  Of of;
  GLenum name;
  GLenum last = name;    // of a range of names
  std::size_t size = 0;  // in floats
};

// GL numbers its state in blocks, with gaps. The driver says which of these names it knows.
constexpr Query ranges[] = {
    {Query::Of::context, GL_CURRENT_COLOR, GL_SELECTION_BUFFER_SIZE},
    {Query::Of::context, GL_POLYGON_OFFSET_UNITS, GL_POLYGON_OFFSET_LINE},
    {Query::Of::context, GL_CLIP_PLANE0, GL_CLIP_PLANE5},
    {Query::Of::context, GL_LIGHT0, GL_LIGHT7},
    {Query::Of::context, GL_POLYGON_OFFSET_FILL, GL_RESCALE_NORMAL},
    {Query::Of::context, GL_TEXTURE_BINDING_1D, GL_EDGE_FLAG_ARRAY},
    {Query::Of::context, GL_ACTIVE_TEXTURE, GL_CLIENT_ACTIVE_TEXTURE},
    {Query::Of::context, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {Query::Of::context, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    {Query::Of::context, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {Query::Of::context, GL_CURRENT_PROGRAM},
    {Query::Of::context, GL_FRAMEBUFFER_BINDING},
    {Query::Of::texture, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_T},
    {Query::Of::texture, GL_TEXTURE_WRAP_R},
    {Query::Of::texture, GL_TEXTURE_BORDER_COLOR},
    {Query::Of::texture, GL_TEXTURE_PRIORITY},
    {Query::Of::texture, GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LEVEL},
    {Query::Of::texture, GL_GENERATE_MIPMAP},
    {Query::Of::texture, GL_TEXTURE_MAX_ANISOTROPY_EXT, GL_TEXTURE_LOD_BIAS},
    {Query::Of::texture, GL_DEPTH_TEXTURE_MODE, GL_TEXTURE_COMPARE_FUNC},
    {Query::Of::texture, GL_TEXTURE_SWIZZLE_RGBA},
    {Query::Of::environment, GL_TEXTURE_ENV_MODE, GL_TEXTURE_ENV_COLOR},
    {Query::Of::light, GL_AMBIENT, GL_QUADRATIC_ATTENUATION},
    {Query::Of::material, GL_AMBIENT, GL_SPECULAR},
    {Query::Of::material, GL_EMISSION, GL_SHININESS},
};

void ask(const Query& query, GLenum texture, float* values) {
  switch (query.of) {
    case Query::Of::context: return glGetFloatv(query.name, values);
    case Query::Of::texture: return glGetTexParameterfv(texture, query.name, values);
    case Query::Of::environment: return glGetTexEnvfv(GL_TEXTURE_ENV, query.name, values);
    case Query::Of::light: return glGetLightfv(GL_LIGHT0, query.name, values);
    case Query::Of::material: return glGetMaterialfv(GL_FRONT, query.name, values);
  }
}

constexpr std::size_t largest_state = 16;

const std::vector<Query>& known_queries() {
  static const std::vector<Query> known = [] {
    constexpr float unwritten = -12345;
    std::vector<Query> found;
    for (Query query : ranges) {
      for (; query.name <= query.last; ++query.name) {
        std::array<float, largest_state> values{};
        values.fill(unwritten);
        ask(query, GL_TEXTURE_2D, values.data());
        query.size = std::ranges::find(values, unwritten) - values.begin();
        if (glGetError() == GL_NO_ERROR && query.size > 0) found.push_back(query);
      }
    }
    return found;
  }();
  return known;
}

std::vector<float> snapshot(GLenum texture) {
  std::size_t size = largest_state;
  for (const Query& query : known_queries()) size += query.size;
  std::vector<float> values(size);
  float* next = values.data();
  for (const Query& query : known_queries()) {
    ask(query, texture, next);
    next += query.size;
  }
  glGetError();  // Some targets have no parameters.
  return values;
}

GLint state_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace

StateWatch::StateWatch(std::vector<GLenum> exempt, GLenum texture)
    : exempt_(std::move(exempt)), texture_(texture) {
  if (harness::Spy::muted) return;
  const bool is_compatible = state_integer(GL_MAX_ATTRIB_STACK_DEPTH) > 0;
  glGetError();
  if (!is_compatible) return;
  depth_ = state_integer(GL_ATTRIB_STACK_DEPTH);
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
  const GLint mode = state_integer(GL_MATRIX_MODE);
  for (unsigned i = 0; i < matrix_depths_.size(); ++i) {
    matrix_depths_[i] = state_integer(GL_MODELVIEW_STACK_DEPTH + i);
    glMatrixMode(GL_MODELVIEW + i);
    glPushMatrix();
  }
  glMatrixMode(mode);
  before_ = snapshot(texture_);
}

StateWatch::~StateWatch() {
  if (before_.empty()) return;
  for (unsigned i = 0; i < matrix_depths_.size(); ++i) {
    glMatrixMode(GL_MODELVIEW + i);
    for (int depth = state_integer(GL_MODELVIEW_STACK_DEPTH + i); depth > matrix_depths_[i];
         --depth) {
      glPopMatrix();
    }
  }
  glPopClientAttrib();
  for (int depth = state_integer(GL_ATTRIB_STACK_DEPTH); depth > depth_; --depth) glPopAttrib();
}

void StateWatch::log_changes(harness::Trace& trace) const {
  if (before_.empty()) return;
  const std::size_t full = trace.size() + most_changes;
  if (const GLenum error = glGetError()) log(trace, state_event, error);
  const std::vector<float> after = snapshot(texture_);
  std::size_t at = 0;
  for (const Query& query : known_queries()) {
    if (std::memcmp(&before_[at], &after[at], query.size * sizeof(float)) != 0 &&
        std::ranges::count(exempt_, query.name) == 0 && trace.size() < full) {
      log(trace, state_event, query.name, std::span(after).subspan(at, query.size));
    }
    at += query.size;
  }
}

}  // namespace glung::cases
