// The render modes, and the name stack. draw/processor.cpp finds the hits and writes the feedback.
#include "legacy/draw/draw.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

void write_hit(Selection& selection) {
  if (!selection.depths) return;
  const auto add = [&](GLuint value) {
    if (selection.used < selection.size) selection.buffer[selection.used] = value;
    ++selection.used;
  };
  add(static_cast<GLuint>(selection.names.size()));
  for (const float depth : *selection.depths) {
    add(static_cast<GLuint>(std::min(depth * 0x1p32, 0x1p32 - 1)));
  }
  for (const GLuint name : selection.names) add(name);
  selection.depths.reset();
  ++selection.hits;
}

// The names, once the hit under the old ones is written. Null outside selection, where they rest.
std::vector<GLuint>* names_to_change(Context& c) {
  if (c.render_mode != GL_SELECT) return nullptr;
  write_hit(c.selection);
  return &c.selection.names;
}

}  // namespace

void select_buffer(Context& c, GLsizei size, GLuint* buffer) {
  if (size < 0) return c.raise(GL_INVALID_VALUE);
  if (c.render_mode == GL_SELECT) return c.raise(GL_INVALID_OPERATION);
  c.selection.buffer = buffer;
  c.selection.size = buffer == nullptr ? 0 : size;
}

void feedback_buffer(Context& c, GLsizei size, GLenum type, GLfloat* buffer) {
  if (c.render_mode == GL_FEEDBACK) return c.raise(GL_INVALID_OPERATION);
  if (size < 0 || (buffer == nullptr && size > 0)) return c.raise(GL_INVALID_VALUE);
  if (type < GL_2D || type > GL_4D_COLOR_TEXTURE) return c.raise(GL_INVALID_ENUM);
  c.feedback = {buffer, static_cast<std::size_t>(size), 0, type};
}

GLint render_mode(Context& c, GLenum mode) {
  if (!is_any(mode, {GL_RENDER, GL_SELECT, GL_FEEDBACK})) {
    c.raise(GL_INVALID_ENUM);
    return 0;
  }
  if ((mode == GL_SELECT && c.selection.size == 0) ||
      (mode == GL_FEEDBACK && c.feedback.size == 0)) {
    c.raise(GL_INVALID_OPERATION);
    return 0;
  }
  GLint result = 0;
  if (c.render_mode == GL_SELECT) {
    write_hit(c.selection);
    result = c.selection.used > c.selection.size ? -1 : c.selection.hits;
    c.selection = {c.selection.buffer, c.selection.size, 0, 0, {}, {}};
  } else if (c.render_mode == GL_FEEDBACK) {
    result = c.feedback.used > c.feedback.size ? -1 : static_cast<GLint>(c.feedback.used);
    c.feedback.used = 0;
  }
  c.render_mode = mode;
  return result;
}

void init_names(Context& c) {
  if (auto* const names = names_to_change(c)) names->clear();
}

void push_name(Context& c, GLuint name) {
  if (c.selection.names.size() == max_name_depth) return c.raise(GL_STACK_OVERFLOW);
  if (auto* const names = names_to_change(c)) names->push_back(name);
}

void pop_name(Context& c) {
  if (c.render_mode == GL_SELECT && c.selection.names.empty()) return c.raise(GL_STACK_UNDERFLOW);
  if (auto* const names = names_to_change(c)) names->pop_back();
}

void load_name(Context& c, GLuint name) {
  if (c.render_mode == GL_SELECT && c.selection.names.empty()) return c.raise(GL_INVALID_OPERATION);
  if (auto* const names = names_to_change(c)) names->back() = name;
}

void pass_through(Context& c, GLfloat token) {
  if (c.render_mode != GL_FEEDBACK) return;
  feed_back(c, GL_PASS_THROUGH_TOKEN);
  feed_back(c, token);
}

}  // namespace glung::legacy
