// Commands that a core context has, but that ES lacks or that we must see.
#include <cstring>

#include "legacy/handlers.hpp"
#include "legacy/platform/current.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {

void clear_depth(Context& c, GLdouble depth) {
  c.is_es ? driver::ClearDepthf(static_cast<float>(depth)) : driver::ClearDepth(depth);
}

void depth_range(Context& c, GLdouble at_near, GLdouble at_far) {
  c.is_es ? driver::DepthRangef(static_cast<float>(at_near), static_cast<float>(at_far))
          : driver::DepthRange(at_near, at_far);
}

// On ES a window has one buffer, which is called the back one.
static GLenum buffer_for_driver(const Context& c, GLenum buffer) {
  return c.is_es && buffer >= GL_FRONT_LEFT && buffer <= GL_FRONT_AND_BACK ? GL_BACK : buffer;
}

void draw_buffer(Context& c, GLenum buffer) {
  const GLenum chosen = buffer_for_driver(c, buffer);
  if (chosen == GL_BACK) {
    const bool to_front =
        c.is_es && is_any(buffer, {GL_FRONT, GL_FRONT_LEFT, GL_FRONT_AND_BACK, GL_LEFT});
    if (std::exchange(c.draws_to_front, to_front) && !to_front) show_back_buffer();
  }
  c.is_es ? driver::DrawBuffers(1, &chosen) : driver::DrawBuffer(buffer);
}

void read_buffer(Context& c, GLenum buffer) {
  driver::ReadBuffer(buffer_for_driver(c, buffer));
}

// ES wants a format with its sizes, and has few of them.
static GLenum renderbuffer_format(const Context& c, GLenum format) {
  if (!c.is_es) return format;
  if (is_any(format, {GL_STENCIL_INDEX, GL_STENCIL_INDEX1, GL_STENCIL_INDEX4, GL_STENCIL_INDEX16}))
    return GL_STENCIL_INDEX8;
  if (is_any(format, {GL_RGB, GL_R3_G3_B2, GL_RGB4, GL_RGB5})) return GL_RGB8;
  if (is_any(format, {GL_RGBA, GL_RGBA2})) return GL_RGBA8;
  return format == GL_DEPTH_STENCIL ? GL_DEPTH24_STENCIL8 : drivers_depth_format(c, format);
}

void renderbuffer_storage(Context& c, GLenum target, GLenum format, GLsizei width, GLsizei height) {
  driver::RenderbufferStorage(target, renderbuffer_format(c, format), width, height);
}

void renderbuffer_storage_multisample(Context& c, GLenum target, GLsizei samples, GLenum format,
                                      GLsizei width, GLsizei height) {
  driver::RenderbufferStorageMultisample(target, samples, renderbuffer_format(c, format), width,
                                         height);
}

void logic_op(Context& c, GLenum operation) {
  if (!index_among(operation, GL_CLEAR, 16)) return c.raise(GL_INVALID_ENUM);
  c.logic_operation = operation;
  if (!c.is_es) driver::LogicOp(operation);
}

void* map_buffer(Context& c, GLenum target, GLenum access) {
  if (!c.is_es) return driver::MapBuffer(target, access);
  GLint size = 0;
  driver::GetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
  return driver::MapBufferRange(target, 0, size,
                                (access == GL_WRITE_ONLY ? 0 : GL_MAP_READ_BIT) |
                                    (access == GL_READ_ONLY ? 0 : GL_MAP_WRITE_BIT));
}

void get_buffer_sub_data(Context& c, GLenum target, GLintptr offset, GLsizeiptr size, void* out) {
  if (!c.is_es) return driver::GetBufferSubData(target, offset, size, out);
  if (const void* const bytes = driver::MapBufferRange(target, offset, size, GL_MAP_READ_BIT)) {
    std::memcpy(out, bytes, size);
    driver::UnmapBuffer(target);
  }
}

// Legacy GL binds any name, and a core context only those that it made. Drivers count upwards, so
// one is asked for names until it has made this one. The others go back.
static void bind_any_name(Context& c, GLenum target, GLuint name, void (*bind)(GLenum, GLuint),
                          void (*make)(GLsizei, GLuint*), void (*drop)(GLsizei, const GLuint*)) {
  constexpr GLuint highest_invented = 1 << 16;
  c.raise(driver::GetError());
  bind(target, name);
  const GLenum error = driver::GetError();
  if (error != GL_INVALID_OPERATION || name > highest_invented) return c.raise(error);
  std::vector<GLuint> names(name);
  make(static_cast<GLsizei>(names.size()), names.data());
  std::erase(names, name);
  drop(static_cast<GLsizei>(names.size()), names.data());
  bind(target, name);
}

void bind_buffer(Context& c, GLenum target, GLuint name) {
  if (name == 0 || driver::IsBuffer(name) != GL_FALSE) return driver::BindBuffer(target, name);
  bind_any_name(c, target, name, driver::BindBuffer, driver::GenBuffers, driver::DeleteBuffers);
}

void viewport(Context& c, GLint x, GLint y, GLsizei width, GLsizei height) {
  driver::Viewport(x, y, width, height);
  const auto reach = [](std::int64_t start, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(start + size, 0, 8192));
  };
  c.window = {std::max(c.window.width, reach(x, width)),
              std::max(c.window.height, reach(y, height))};
}

void clear(Context& c, GLbitfield mask) {
  if (c.render_mode != GL_RENDER) return;
  if ((mask & GL_ACCUM_BUFFER_BIT) != 0) clear_accumulation(c);
  driver::Clear(mask & ~GL_ACCUM_BUFFER_BIT);
}

// A window with a single buffer has no swap: its frames end with glFlush or glFinish.
static void flush_by(Context& c, void (*command)()) {
  const bool has_one_buffer = !c.is_es && driver::integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0 &&
                              driver::integer(GL_DOUBLEBUFFER) == 0;
  c.sees_frames_end |= (has_one_buffer || c.draws_to_front) && this_thread.is_told_of_changes;
  const bool is_shown = c.is_shown && c.batch.runs.empty() && !has_unseen_commands;
  c.flush();
  if (c.draws_to_front && !is_shown) show_back_buffer();
  c.is_shown = true;
  command();
}

void flush(Context& c) {
  flush_by(c, driver::Flush);
}

void finish(Context& c) {
  flush_by(c, driver::Finish);
}

}  // namespace glung::legacy
